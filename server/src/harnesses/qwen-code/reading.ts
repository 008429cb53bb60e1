// What reading a file adds to the tool's result: the rules and skills whose `paths` match it.
import { distinctBy } from '../../lists';
import type { Part } from '../../model/assembly';
import type { Past } from '../../model/conversation';
import type { MappedText } from '../../model/mapped-text';
import type { Session } from '../../model/session';
import { asMessage, vendorText } from '../kit/bodies';
import { realPathFrom } from '../kit/discovery';
import { asXml } from '../kit/entries';
import { REMINDER } from '../kit/facts';
import { deliveredBy } from '../kit/scoped';
import { globMatcher } from './instructions';

const REMINDER_TAG = /<\s*(\/?)\s*system-reminder(?:\s[^<>]*|\/\s*)?>/gi;

/** A rule can neither close the frame around it nor open another. */
function withoutReminderTags(text: MappedText): MappedText {
  return text.replace(REMINDER_TAG, ({ 0: tag, 1: slash, index }) =>
    slash ? '<\\/system-reminder>' : asXml(text.slice(index, index + tag.length)).text,
  );
}

/** A file counts by the path that was asked for, and by its real one. */
export function onRead({ files, root }: Session, path: string, past: Past): Part[] {
  const real = realPathFrom(files, root, path);
  const matching = (parts: readonly Part[]): Part[] =>
    distinctBy(
      parts.flatMap((part) =>
        [path, real].flatMap((each) => deliveredBy(globMatcher, each, [part], past)),
      ),
      ({ source }) => source?.path,
    );
  const rules = matching(past.parts).map((rule) => ({
    ...rule,
    text: withoutReminderTags(rule.text),
  }));
  const skills = asMessage({
    parts: matching(past.entries()),
    separator: '\n',
    open: `${rules.length > 0 ? '\n' : ''}${vendorText('preface')}\n<available_skills>\n`,
    close: '\n</available_skills>',
  });
  const parts = [...asMessage({ parts: rules, separator: '\n\n' }), ...skills];
  return asMessage({ parts, separator: '\n', ...REMINDER });
}
