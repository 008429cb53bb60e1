import { projectOf } from '../engine/project';
import { draftSkill } from '../features/editing/new-skill';
import type { ParamsOf } from '../protocol';
import type { ServerContext } from './context';

export function newSkill(context: ServerContext): void {
  context.connection.onRequest(
    'preamble/draftSkill',
    ({ path, name }: ParamsOf<'preamble/draftSkill'>): unknown =>
      draftSkill(projectOf(context.workspace, path), name),
  );
}
