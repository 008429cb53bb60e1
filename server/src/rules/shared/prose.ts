// What the rules about references have in common.
import { historyGapOf } from '../../files/git';
import * as paths from '../../files/paths';
import type { Location, SourceFile } from '../../files/source-file';
import { joined, msg, type Message } from '../../i18n';
import { didYouMeanAny } from '../../model/candidates';
import type { Report } from '../../model/finding';
import { isAsInstalled } from '../../model/mount';
import { idsOf } from '../../model/run';
import type { RuleContext } from '../rule';

/** The file, if it is the project's and an agent reads it as prose. */
export function proseOf({ file, form, root, fates }: RuleContext): SourceFile | undefined {
  const isProse = (form === 'whole' || form === 'listed') && fates.length > 0;
  return isProse && file && /\.mdc?$/i.test(file.path) && paths.isWithin(root, file.path)
    ? file
    : undefined;
}

/** Whether it is written for other people's projects, whose files cannot be known here. */
export function isForOthers({ fates }: RuleContext): boolean {
  return fates.every(({ part }) => isAsInstalled(part));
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

/** For a name or path that is not there, and that would be stale if git had known it. */
export function skipWithoutHistory({ files, root, skip }: RuleContext): void {
  const gap = historyGapOf(files, root);
  if (gap) skip(joined(msg("Stale paths and names cannot be told without git's history."), gap));
}
