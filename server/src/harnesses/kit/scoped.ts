// Rules and skills that wait until the agent reads a file that their globs match.
import * as paths from '../../files/paths';
import type { SourceFile } from '../../files/source-file';
import { listOf, msg, t, type Message } from '../../i18n';
import type { Part } from '../../model/assembly';
import { changeTo, moving, warning, type Cause } from '../../model/cause';
import { wasSent, type Past } from '../../model/conversation';
import type { Assembler } from '../../model/harness';
import { filePart, type PartStatus } from '../../model/parts';
import type { Session } from '../../model/session';
import type { Field } from '../../syntax/data';
import { skillDocument } from '../../syntax/skill';

type GlobMatcher = NonNullable<Assembler['globMatcher']>;

/** What the harnesses call the globs of a rule or skill, and slips of the pen. */
const SCOPE_KEY = /^(?:globs?|paths|appl(?:y|ies)[-_ ]?to|fileMatchPattern)$/i;

export function anyTest(tests: readonly ((path: string) => boolean)[]): (path: string) => boolean {
  return (path) => tests.some((test) => test(path));
}

export function waitingFor(base: string, globs: readonly string[]): PartStatus {
  const shown = listOf(globs.map((glob) => `\`${glob}\``));
  const reason = msg('It is sent once the agent works on a file that matches {0}.', shown);
  return { status: 'on-demand', reason, when: { on: 'read', base, globs } };
}

export function isDeliveredBy(matcherOf: GlobMatcher, path: string, part: Part): boolean {
  const { status, when } = part;
  if (status !== 'on-demand' || when?.on !== 'read' || !paths.isWithin(when.base, path))
    return false;
  return matcherOf(when.globs ?? [])(paths.relativePosix(when.base, path));
}

/** Those of the parts that reading this file delivers for the first time, as sent. */
export function deliveredBy(
  matcherOf: GlobMatcher,
  path: string,
  parts: readonly Part[],
  past: Past,
): Part[] {
  return parts
    .filter((part) => isDeliveredBy(matcherOf, path, part) && !wasSent(past, part.source?.path))
    .map(asDelivered);
}

export function asDelivered(part: Part): Part {
  return { ...part, status: 'loaded', reason: undefined, when: undefined };
}

/** A Markdown file among the rules that lacks the ending by which they are known. */
export function misnamedRule(session: Session, file: SourceFile, ending: string): Part {
  const to = file.path.replace(/(?:\.instructions?)?\.md$/i, ending);

  const title = t('Rename to `{0}`', paths.basename(to));
  const cause = warning(
    'unseen',
    file.firstLine(),
    msg('never read this file'),
    msg('Only files that end in `{0}` count in this folder.', ending),
    {
      advice: msg('Rename it.'),
      fixes: session.files.exists(to) ? [] : [moving(title, file.path, to)],
    },
  );
  return { ...filePart(session, file), status: 'unseen', causes: [cause] };
}

/** For an `applyTo` in a block that is not read, or for a key that stands in its place. */
export function unreadApplyTo(
  file: SourceFile,
  effect: Message,
  isBlockRead: boolean,
  otherKeys: RegExp,
): Cause[] {
  const rule = skillDocument(file);
  const own = rule.field('applyTo');
  if (own) {
    const reason = msg('Frontmatter counts only if `---` is the very first line.');
    return isBlockRead ? [] : [warning('scope', file.at(own.key), effect, reason)];
  }
  const other = rule.fields.find(({ name }) => otherKeys.test(name));
  if (!other) return [];
  const at = file.at(other.key);
  const reason = msg(
    'Only `applyTo` ties these instructions to files. `{0}` is ignored.',
    other.name,
  );
  return [warning('scope', at, effect, reason, { fixes: [changeTo(at, 'applyTo')] })];
}

/** For a file that lacks the harness's own key, and has globs under another's. */
export function otherScopeKey(file: SourceFile, effect: Message, own: string): Cause[] {
  const { fields } = skillDocument(file);
  const isSet = ({ value }: Field): boolean =>
    /[*./]/.test(file.text.slice(value.start, value.end));
  const other = fields.find((field) => SCOPE_KEY.test(field.name) && isSet(field));
  if (!other || fields.some((field) => field.name === own && isSet(field))) return [];
  const at = file.at(other.key);
  const reason = msg('Only `{0}` ties it to files. `{1}` is ignored.', own, other.name);
  const isTaken = fields.some(({ name }) => name === own);
  return [warning('scope', at, effect, reason, { fixes: isTaken ? [] : [changeTo(at, own)] })];
}
