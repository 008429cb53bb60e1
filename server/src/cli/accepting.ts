// `check` with a baseline.
import type { Project } from '../engine/project';
import { against, baselinePathOf, baselineText, readBaseline } from '../features/check/baseline';
import * as paths from '../files/paths';
import { expandPath } from '../files/search';
import { t } from '../i18n';
import type { Finding } from '../model/finding';
import { writeOwnFile } from './own-file';
import { absolute, fromHere } from './places';
import type { Results } from './results';
import { UsageError, warn } from './terminal';

export function writeBaseline(project: Project, typed: string, findings: readonly Finding[]): void {
  const existing = project.files.tryRead(absolute(typed));
  if (existing?.text.trim() && !readBaseline(existing)) {
    throw new UsageError(t('{0} is not a baseline, and was left as it is.', typed));
  }
  writeOwnFile(project.files, typed, baselineText(project, findings));
  warn(t('{0} now accepts {1}.', typed, t('{0} findings', findings.length)));
}

/** By the baseline that is named, or else by the config's. Only an entry under `targets` can be removable. */
export function withoutAccepted(
  project: Project,
  typed: string | undefined,
  targets: readonly string[],
  findings: readonly Finding[],
): Pick<Results, 'findings' | 'baseline'> {
  const path = typed === undefined ? baselinePathOf(project) : absolute(typed);
  if (!path) return { findings };
  const file = project.files.tryRead(path);
  const baseline = file && readBaseline(file);
  if (!baseline)
    throw new UsageError(
      t('{0} is not a baseline. Write one with --write-baseline.', fromHere(path)),
    );
  const { fresh, unused } = against(project, baseline, findings);
  const removable = unused().filter((entry) =>
    targets.some((target) =>
      paths.isWithin(target, expandPath(entry.path, project.root, project.machine.home)),
    ),
  );
  return { findings: fresh, baseline: { accepted: findings.length - fresh.length, removable } };
}
