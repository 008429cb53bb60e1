// What works only because the disk ignores letter case, and fails for a colleague on Linux.
import type { Files } from '../../files/files';
import * as paths from '../../files/paths';
import { joined, msg } from '../../i18n';
import { isSent } from '../../model/assembly';
import type { Report } from '../../model/finding';
import { idsOf } from '../../model/run';
import type { RuleContext } from '../rule';

/** For a file that is found under one of these names. */
export function foundByLuck(
  { files, file, fates }: RuleContext,
  names: readonly string[],
): Report[] {
  if (!files.disk.caseBlind || !file || !fates.some(({ part }) => isSent(part))) return [];
  const lower = paths.basename(file.path).toLowerCase();
  const meant = names.find((name) => name.toLowerCase() === lower);
  const saved = meant && savedName(files, file.path);
  if (!saved || saved === meant) return [];
  const message = joined(
    msg('On Linux, `{0}` is not read: only this disk ignores letter case.', saved),
    msg('Rename it to `{0}` with `git mv`, or git will not see the change.', meant),
  );
  return [{ at: file.firstLine(), severity: 'warning', message, harnesses: idsOf(fates) }];
}

/** Whether the relative path would lead from `base` to a file on any disk. */
export function existsAsWritten(files: Files, base: string, relative: string): boolean {
  const path = paths.resolve(base, relative);
  if (!files.exists(path)) return false;
  if (!files.disk.caseBlind) return true;
  return paths
    .ancestors(path)
    .filter((each) => !paths.isWithin(each, base))
    .every((each) => (savedName(files, each) ?? paths.basename(each)) === paths.basename(each));
}

function savedName(files: Files, path: string): string | undefined {
  const key = files.key(paths.basename(path));
  return files.list(paths.dirname(path)).find(({ name }) => files.key(name) === key)?.name;
}
