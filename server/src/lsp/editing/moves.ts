import { projectOf } from '../../engine';
import { editsFollowing } from '../../features/editing';
import { t } from '../../i18n';
import { groupBy } from '../../lists';
import { pathOf, type ServerContext } from '../context';
import { reviewed, workspaceEditOf } from '../workspace-edit';

/** When a file is renamed or moved in the editor, offers to update the agent files that name it. */
export function moves(context: ServerContext): void {
  const { capabilities, connection } = context;
  const willRename = { filters: [{ scheme: 'file', pattern: { glob: '**/*' } }] };
  capabilities.workspace = { ...capabilities.workspace, fileOperations: { willRename } };
  connection.workspace.onWillRenameFiles(({ files }) => {
    const moves = files.flatMap(({ oldUri, newUri }) => {
      const [from, to] = [pathOf(oldUri), pathOf(newUri)];
      return from && to ? { from, to, project: projectOf(context.workspace, from) } : [];
    });
    const edits = groupBy(moves, ({ project }) => project.root)
      .flatMap((group) => editsFollowing(group[0].project, group))
      .filter(({ path }) => !context.isBehind(path));
    const label = t('Update the agent files that name it');
    return edits.length > 0 ? reviewed(context, label, workspaceEditOf(context, { edits })) : null;
  });
}
