import { t } from '../../i18n';
import { inFile, TIDES_SKILL } from '../example';
import type { Rule } from '../rule';
import { reportsOf } from '../shared/reports';

export const bodyArgument: Rule = {
  id: 'body/argument',
  severities: ['warning'],
  example: inFile(
    '.claude/skills/tides/SKILL.md',
    `${TIDES_SKILL}The script runs \`echo $1\`.`,
    `${TIDES_SKILL}The script runs \`echo \\$1\`.`,
  ),
  explain: () => ({
    what: t(
      'Text that was meant literally, such as `$1` in a script or a price, is replaced by a word of the arguments.',
    ),
    why: t(
      'Placeholders are filled in everywhere, code blocks included, whenever the caller passes enough words. One that is clearly meant is not reported.',
    ),
    fix: t(
      'Escape it. Other harnesses send the backslash too, so in a shared skill move the script into a file.',
    ),
  }),
  check: ({ losses }) => reportsOf(losses, 'argument', { byPlace: true }),
};
