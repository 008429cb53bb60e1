import { projectOf, type Project } from '../../engine/project';
import type { Method, ParamsOf, ResultOf } from '../../protocol';
import type { ServerContext } from '../context';
import { LastRuns } from './last-runs';
import { Revisions } from './revisions';

/** `verify` and `diff` for the editor. */
export function proof(context: ServerContext): void {
  const runs = new LastRuns(context);
  const revisions = new Revisions(context);
  const projectAt = (path: string): Project => projectOf(context.workspace, path);

  function answer<M extends Method>(
    method: M,
    handler: (params: ParamsOf<M>) => ResultOf<M> | Promise<ResultOf<M>>,
  ): void {
    context.connection.onRequest(method, (params: ParamsOf<M>): unknown => handler(params));
  }

  answer('preamble/readLogs', ({ path }) => runs.read(projectAt(path)));
  answer('preamble/forgetLogs', () => (runs.forget(), null));
  answer('preamble/lastRun', ({ path }) => runs.report(projectAt(path)));
  answer('preamble/loggedTexts', ({ setup }) => runs.loggedTexts(setup));
  answer('preamble/revision', ({ path }) => {
    const project = projectAt(path);
    return { project: project.workspace.nameOf(project.root), ref: revisions.chosen(project) };
  });
  answer('preamble/diff', ({ path, ref }) => {
    const project = projectAt(path);
    if (ref !== undefined) revisions.choose(project, ref);
    return { project: project.workspace.nameOf(project.root), ...revisions.outcome(project) };
  });
  context.codeLenses.push((document) => runs.lenses(document));
}
