import { projectOf, type Project } from '../../engine';
import type { ServerContext } from '../context';
import { LastRuns } from './last-runs';
import { Revisions } from './revisions';

/** `verify` and `diff` for the editor. */
export function proof(context: ServerContext): void {
  const runs = new LastRuns(context);
  const revisions = new Revisions(context);
  const projectAt = (path: string): Project => projectOf(context.workspace, path);

  context.answer('preamble/readLogs', ({ path }) => runs.read(projectAt(path)));
  context.answer('preamble/forgetLogs', () => (runs.forget(), null));
  context.answer('preamble/lastRun', ({ path }) => runs.current(projectAt(path)));
  context.answer('preamble/loggedTexts', ({ setup }) => runs.loggedTexts(setup));
  context.answer('preamble/revision', ({ path }) => {
    const project = projectAt(path);
    return { project: project.workspace.nameOf(project.root), ref: revisions.chosen(project) };
  });
  context.answer('preamble/diff', ({ path, ref }) => {
    const project = projectAt(path);
    if (ref !== undefined) revisions.choose(project, ref);
    return { project: project.workspace.nameOf(project.root), ...revisions.outcome(project) };
  });
  context.codeLenses.push((document) => runs.lenses(document));
}
