// What the model gets of a skill that it loads: by reading its file, or with the skill tool.
import * as paths from '../../files/paths';
import { msg } from '../../i18n';
import { vendorPart, type Part } from '../../model/assembly';
import { warning } from '../../model/cause';
import { bodyPart, type Callee } from '../../model/conversation';
import { MappedText } from '../../model/mapped-text';
import { vendorText } from '../kit/bodies';
import { splitsPair } from '../kit/code-points';

const LONGEST_LINE = 2000;
const LONG_LINE = new RegExp(`(?<![^\\n])[^\\n]{${LONGEST_LINE + 1},}`, 'g');
const LONGEST_RESULT = 8192;

export function asRead(callee: Callee): Part {
  const whole = MappedText.of(callee.file);
  const losses: Required<Part>['cut'][] = [];
  const text = whole.replace(LONG_LINE, ({ 0: line, index }) => {
    const at = index + LONGEST_LINE - Number(splitsPair(line, LONGEST_LINE));
    losses.push({ at, text: whole.slice(at, index + line.length) });
    return MappedText.join([whole.slice(index, at), ' [truncated]']);
  });
  const [cut] = losses;
  if (!cut) return bodyPart(callee, text.trim());
  const reason = msg('Only the first {0} characters of a line are read.', LONGEST_LINE);
  const details = { advice: msg('Break the line.') };
  return {
    ...bodyPart(callee, text),
    status: 'truncated',
    suffix: `\n[One or more long lines were truncated at ${LONGEST_LINE} characters]`,
    cut,
    causes: losses.flatMap((loss) => {
      const at = loss.text.locate();
      return at ? warning('body-cut', at, msg('cut this text here'), reason, details) : [];
    }),
  };
}

export function fromSkillTool(callee: Callee): Part[] {
  const { entry, file } = callee;
  const opening = `<skill-context name="${entry.name}">\nBase directory: ${paths.dirname(file.path)}\n`;
  const part = {
    ...bodyPart(callee, MappedText.of(file)),
    prefix: `${opening}${vendorText('list of its files')}\n`,
    suffix: '\n</skill-context>',
  };
  if (`${opening}\n${file.text}${part.suffix}`.length <= LONGEST_RESULT) return [part];
  const reason = msg(
    'A result of more than {0} characters is stored in a file, which the model may read.',
    LONGEST_RESULT,
  );
  return [vendorPart('where the skill is stored'), { ...part, status: 'on-demand', reason }];
}
