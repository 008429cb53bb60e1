import { projectOf } from '../engine';
import { draftSkill } from '../features/editing/new-skill';
import type { ServerContext } from './context';

export function newSkill(context: ServerContext): void {
  context.answer('preamble/draftSkill', ({ path, name }) =>
    draftSkill(projectOf(context.workspace, path), name),
  );
}
