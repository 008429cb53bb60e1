import type { Project } from '../engine';
import { MOST_FIX_PASSES, safeFixesOf } from '../features/check/fixes';
import { t } from '../i18n';
import { indexBy } from '../lists';
import type { Finding } from '../model/finding';
import { refusalFor, writeFixed } from './fixed-file';
import { fromHere } from './places';
import { warn } from './terminal';

/** Applies safe fixes until none is left. `survey` must see the disk as it is at each call. */
export async function fixAll(
  survey: () => { checked: ReadonlyMap<string, Project>; findings: readonly Finding[] },
): Promise<void> {
  const refused = new Set<string>();
  const changed = new Set<string>();
  let fixed = 0;
  for (let pass = 0; pass < MOST_FIX_PASSES; pass++) {
    // All is judged before anything is written, so that no fix rests on a half-changed project.
    const { checked, findings: asked } = survey();
    const byPath = indexBy(asked, ({ at }) => at.path);
    const plans = [...checked].flatMap(([path, project]) => {
      const findings = refused.has(path) ? [] : (byPath.get(path) ?? []);
      const fixes = safeFixesOf(findings);
      // The fixes of a file outside the project are withheld, and the user is told how to get them.
      const isWanted = fixes.count > 0 || findings.some(({ isExternal }) => isExternal);
      const file = isWanted ? project.files.tryRead(path) : undefined;
      if (!file) return [];
      return [
        { file, fixes, identity: project.files.identity(path), barred: refusalFor(project, path) },
      ];
    });
    // A file that was also asked for by its real path is written under that one.
    plans.sort((a, b) => Number(!!a.barred) - Number(!!b.barred));
    const written = new Set<string>();
    for (const { file, fixes, identity, barred } of plans) {
      if (written.has(identity)) continue;
      const refusal = barred ?? (await writeFixed(file.path, file, fixes));
      if (refusal) {
        refused.add(file.path);
        warn(t('{0} was not fixed. {1}', fromHere(file.path), refusal));
        continue;
      }
      written.add(identity);
      changed.add(identity);
      fixed += fixes.count;
    }
    if (written.size === 0) break;
  }
  if (fixed === 0) return;
  warn(t('Fixed {0} in {1}.', t('{0} findings', fixed), t('{0} files', changed.size)));
}
