import { projectOf } from '../../engine';
import { editsFollowing, editsRenaming } from '../../features/editing';
import { groupBy } from '../../lists';
import { pathOf, type ServerContext } from '../context';
import { workspaceEditOf } from '../workspace-edit';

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
    const all = [
      ...groupBy(moves, ({ project }) => project.root).map((group) =>
        editsFollowing(group[0].project, group),
      ),
      ...moves.map((move) => editsRenaming(move.project, move)),
    ];
    const edit = workspaceEditOf(context, {
      edits: all.flatMap(({ edits }) => edits).filter(({ path }) => !context.isBehind(path)),
      uncertain: all.flatMap(({ uncertain = [] }) => uncertain),
    });
    return Object.keys(edit.documentChanges ?? edit.changes ?? {}).length > 0 ? edit : null;
  });
}
