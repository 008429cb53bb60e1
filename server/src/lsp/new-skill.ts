import { draftSkill } from '../features/editing/new-skill';
import type { ServerContext } from './context';

export function newSkill(context: ServerContext): void {
  context.answer('preamble/draftSkill', ({ path, name }) =>
    draftSkill(context.projectOf(path), name),
  );
}
