import type { Project } from '../../engine';
import type { Method, ParamsOf, ResultOf } from '../../protocol';
import type { ServerContext } from '../context';
import { Revisions } from './revisions';
import { Runs } from './runs';

/** `verify` and `diff` for the editor. */
export function proof(context: ServerContext): void {
  const runs = new Runs(context);
  const revisions = new Revisions(context);
  const projectOf = (path: string): Project => context.workspace.projectOf(path);

  function answer<M extends Method>(
    method: M,
    handler: (params: ParamsOf<M>) => ResultOf<M> | Promise<ResultOf<M>>,
  ): void {
    context.connection.onRequest(method, (params: ParamsOf<M>): unknown => handler(params));
  }

  answer('preamble/readLogs', ({ path }) => runs.read(projectOf(path)));
  answer('preamble/forgetLogs', () => (runs.forget(), null));
  answer('preamble/lastRun', ({ path }) => runs.report(projectOf(path)));
  answer('preamble/loggedTexts', ({ setup }) => runs.loggedTexts(setup));
  answer('preamble/revision', ({ path }) => {
    const project = projectOf(path);
    return { project: project.workspace.nameOf(project.root), ref: revisions.chosen(project) };
  });
  answer('preamble/diff', ({ path, ref }) => {
    const project = projectOf(path);
    if (ref !== undefined) revisions.choose(project, ref);
    return { project: project.workspace.nameOf(project.root), ...revisions.outcome(project) };
  });
  context.codeLenses.push((document) => runs.lenses(document));
}
