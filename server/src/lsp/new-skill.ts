import { draftSkill } from '../engine';
import type { ParamsOf } from '../protocol';
import type { ServerContext } from './context';

export function newSkill(context: ServerContext): void {
  context.connection.onRequest(
    'preamble/draftSkill',
    ({ path, name }: ParamsOf<'preamble/draftSkill'>): unknown =>
      draftSkill(context.workspace.projectOf(path), name),
  );
}
