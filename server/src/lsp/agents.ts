import { agentChoicesOf, configPathOf, naming } from '../features/init';
import type { ServerContext } from './context';
import { workspaceEditOf } from './workspace-edit';

export function agents(context: ServerContext): void {
  context.answer('preamble/agents', ({ path }) => agentChoicesOf(context.projectOf(path)));
  context.answer('preamble/nameAgents', async ({ path, ids }) => {
    const project = context.projectOf(path);
    const edits = naming(project, ids);
    const { applied } = edits?.length
      ? await context.connection.workspace.applyEdit(workspaceEditOf(context, { edits }))
      : { applied: !!edits };
    return { config: configPathOf(project), isApplied: applied };
  });
}
