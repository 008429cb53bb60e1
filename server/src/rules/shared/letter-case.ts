import * as paths from '../../files/paths';
import { sentences, t } from '../../i18n';
import { isSent } from '../../model/assembly';
import type { Report } from '../../model/finding';
import { idsOf } from '../../model/run';
import type { RuleContext } from '../rule';

/** For a file that is found under one of these names only because the disk ignores letter case. */
export function foundByLuck(
  { files, file, fates }: RuleContext,
  names: readonly string[],
): Report[] {
  if (!files.disk.caseBlind || !file || !fates.some(({ part }) => isSent(part))) return [];
  const lower = paths.basename(file.path).toLowerCase();
  const meant = names.find((name) => name.toLowerCase() === lower);
  const saved =
    meant && files.list(paths.dirname(file.path)).find(({ name }) => name.toLowerCase() === lower);
  if (!saved || saved.name === meant) return [];
  const message = sentences(
    t('This disk ignores letter case. On Linux, `{0}` is not read.', saved.name),
    t('Rename it to `{0}`.', meant),
  );
  return [{ at: file.firstLine(), severity: 'warning', message, harnesses: idsOf(fates) }];
}
