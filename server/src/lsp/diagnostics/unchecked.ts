import { projectOf, type Project, type Workspace } from '../../engine';
import { baselinesOf, uncheckedIn } from '../../features/check/baseline';
import { readBaseline } from '../../features/check/baseline-file';
import { uncheckedInWords, uncheckedOf } from '../../features/check/unchecked';
import { Message } from '../../i18n';
import { distinctBy } from '../../lists';

/** The findings are worked out scope by scope, so asking that way costs nothing more. */
export const RULE_SCOPES = ['file', 'project'] as const;

/** What a check of these files in the open folders passed over, in one line. */
export function uncheckedLineOf(
  workspace: Workspace,
  checked: ReadonlyMap<string, Project>,
): string | undefined {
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
  return uncheckedInWords(unchecked, (path) => projects[0]?.display(path) ?? path) || undefined;
}
