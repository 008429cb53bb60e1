import { projectOf, type Project, type Workspace } from '../../engine';
import { baselinesOf, newFindingsOf, uncheckedIn } from '../../features/check/baseline';
import { readBaseline } from '../../features/check/baseline-file';
import { unusedEntriesOf } from '../../features/check/baseline-unused';
import { findingsOf } from '../../features/check/findings';
import { uncheckedInWords, uncheckedOf } from '../../features/check/unchecked';
import { Message } from '../../i18n';
import { distinctBy, sum } from '../../lists';
import type { CheckSummary } from '../../protocol';

/** The findings are worked out scope by scope, so asking that way costs nothing more. */
export const RULE_SCOPES = ['file', 'project'] as const;

/** How many of the file's findings a baseline accepts. */
export function acceptedIn(project: Project, path: string): number {
  return sum(
    RULE_SCOPES.map((scope) => {
      const shown = new Set(newFindingsOf(project, path, scope));
      return findingsOf(project, path, scope).filter((finding) => !shown.has(finding)).length;
    }),
  );
}

/** What a check of these files in the open folders passed over, and what its baselines can lose. */
export function remarksOn(
  workspace: Workspace,
  checked: ReadonlyMap<string, Project>,
): Pick<CheckSummary, 'unchecked' | 'unused'> {
  const { folders } = workspace.settings;
  const targets = new Map(folders.map((folder) => [folder, projectOf(workspace, folder)]));
  const projects = distinctBy([...targets.values(), ...checked.values()], ({ root }) => root);
  const baselines = distinctBy(projects.flatMap(baselinesOf), ({ path }) => path);
  const unchecked = [
    ...uncheckedOf(checked, targets, RULE_SCOPES),
    ...baselines.flatMap(({ path }) => {
      const baseline = readBaseline(workspace.files, path);
      return baseline instanceof Message ? [] : uncheckedIn(path, baseline);
    }),
  ];
  return {
    unchecked:
      uncheckedInWords(unchecked, (path) => projects[0]?.display(path) ?? path) || undefined,
    unused: baselines
      .map(({ path, owner }) => ({ path, entries: unusedEntriesOf(owner, path).length }))
      .filter(({ entries }) => entries > 0),
  };
}
