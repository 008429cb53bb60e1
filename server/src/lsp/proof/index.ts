import type { ServerContext } from '../context';
import { LastRuns } from './last-runs';
import { Revisions } from './revisions';

/** `verify` and `diff` for the editor. */
export function proof(context: ServerContext): void {
  const runs = new LastRuns(context);
  const revisions = new Revisions(context);

  context.answer('preamble/readLogs', ({ path }) => runs.read(context.projectOf(path)));
  context.answer('preamble/forgetLogs', () => void runs.forget());
  context.answer('preamble/lastRun', ({ path }) => runs.current(context.projectOf(path)));
  context.answer('preamble/loggedTexts', ({ setup }) => runs.loggedTexts(setup));
  context.answer('preamble/revision', ({ path }) => {
    const project = context.projectOf(path);
    return { project: project.workspace.nameOf(project.root), ref: revisions.chosen(project) };
  });
  context.answer('preamble/diff', ({ path, ref }) => {
    const project = context.projectOf(path);
    if (ref !== undefined) revisions.choose(project, ref);
    return { project: project.workspace.nameOf(project.root), ...revisions.outcome(project) };
  });
  context.codeLenses.push((document) => runs.lenses(document));
}
