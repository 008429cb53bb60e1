// What the rules about references have in common.
import { cached } from '../../cached';
import { historyGapOf } from '../../files/git';
import { LIMITS } from '../../files/limits';
import * as paths from '../../files/paths';
import type { Location, SourceFile } from '../../files/source-file';
import { joined, msg, type Message } from '../../i18n';
import { didYouMeanAny } from '../../model/candidates';
import type { Report } from '../../model/finding';
import { isAsInstalled } from '../../model/mount';
import { idsOf, type Fate } from '../../model/run';
import { isSkillFileName } from '../../syntax/skill';
import type { RuleContext } from '../rule';

const FROM_BRANCH =
  /\bgit (?:merge|show|checkout) (?:origin|upstream)\/(?!(?:main|master|dev|develop|HEAD)\b)\w/;
/** What such a file of a skill names belongs to the document that is made from it, or to the past. */
const SAMPLE =
  /(?:^|\/)(?:templates?|examples?|samples?|assets|fixtures?|adr)\/|(?:^|[/._-])(?:template|example|sample)\.\w+$/i;

/** The file, if it is the project's and an agent reads it as prose. */
export function proseOf(context: RuleContext): SourceFile | undefined {
  const { file, path, form, root, fates, bundledIn } = context;
  if (bundledIn)
    return SAMPLE.test(paths.relativePosix(paths.dirname(bundledIn), path)) ? undefined : file;
  const isProse = (form === 'whole' || form === 'listed') && fates.length > 0;
  return isProse && file && /\.mdc?$/i.test(file.path) && paths.isWithin(root, file.path)
    ? file
    : undefined;
}

/** The folder of the skill that the file is, or that leads to it. */
export function skillFolderOf({ path, bundledIn = path }: RuleContext): string | undefined {
  return isSkillFileName(bundledIn) ? paths.dirname(bundledIn) : undefined;
}

/** Whether no agent that works on this project reads it. */
export function isOnlyForOthers({ fates }: RuleContext): boolean {
  return fates.every(({ part }) => isAsInstalled(part));
}

/**
 * Whether it is written for other people's projects, whose files cannot be known here. Its authors
 * may also link it into their own. What lies in a hidden folder is not offered to anyone.
 */
export const isForOthers = cached((context: RuleContext): boolean => {
  const { files, root, fates, form, path, bundledIn = path } = context;
  if (isOnlyForOthers(context)) return true;
  const real = paths.relativePosix(files.realPath(root), files.realPath(bundledIn));
  const isLinkedIn = ({ part }: Fate): boolean =>
    isAsInstalled(part) || (!!part.source && paths.relativePosix(root, part.source.path) !== real);
  return form !== 'whole' && !/(?:^|\/)\./.test(real) && fates.some(isLinkedIn);
});

/** Whether it is a skill that brings code in from another branch, where its paths and names may be. */
export const bringsCode = cached(
  (context: RuleContext): boolean =>
    !!skillFolderOf(context) && FROM_BRANCH.test(context.file?.text ?? ''),
);

/** Those that a rule looks up. It says so if there are more. */
export function withinLimit<T>({ skip }: RuleContext, mentions: readonly T[]): readonly T[] {
  const most = LIMITS.references;
  if (mentions.length > most) skip(msg('Only its first {0} references were looked up.', most));
  return mentions.slice(0, most);
}

/** A reference that leads nowhere. `advice` stands where nothing was plainly `meant`. */
export function staleReport(
  { fates }: Pick<RuleContext, 'fates'>,
  at: Location,
  fault: Message,
  meant: readonly string[],
  advice: Message,
): Report {
  const { advice: question, fixes } = didYouMeanAny(at, meant);
  return {
    at,
    severity: 'warning',
    message: joined(fault, question ?? advice),
    harnesses: idsOf(fates),
    fixes,
  };
}

/**
 * For a name or path that is not there, and that would be stale if git had known it. `limit` is
 * why a search stopped short, which may be where the history is whole.
 */
export function skipWithoutHistory({ files, root, skip }: RuleContext, limit?: Message): void {
  const gap = historyGapOf(files, root);
  if (gap) skip(joined(msg("Stale paths and names cannot be told without git's history."), gap));
  else if (limit) skip(joined(msg('Not every stale name could be told.'), limit));
}
