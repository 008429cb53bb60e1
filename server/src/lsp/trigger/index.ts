// `test` for the editor.
import type { CancellationToken } from 'vscode-languageserver';
import {
  casesOf,
  modelRunner,
  planOf,
  planText,
  runTrials,
  trialsOf,
} from '../../features/trigger';
import type { RunOptions, Trial } from '../../features/trigger';
import { addingCases } from '../../features/trigger/add-cases';
import { isListed } from '../../features/trigger/catalog';
import { draftCases } from '../../features/trigger/draft';
import { harnessById } from '../../harnesses';
import { DiskCache } from '../../host/answer-cache';
import { Message, t } from '../../i18n';
import { groupBy } from '../../lists';
import { CASES_PROGRESS } from '../../protocol';
import type { Asking, CaseRun, CasesProgress, Method, ParamsOf, ResultOf } from '../../protocol';
import type { ServerContext } from '../context';
import { inPauses } from '../in-pauses';
import { workspaceEditOf } from '../workspace-edit';
import { Models } from './models';
import { skillView, skillViews, testedBy } from './skills';

export function trigger(context: ServerContext): void {
  const { connection } = context;
  const models = new Models(context);

  /** Whatever it throws is a refusal, and all are refused in an untrusted workspace. */
  function answer<M extends Method>(
    method: M,
    handler: (params: ParamsOf<M>, signal: AbortSignal) => ResultOf<M> | Promise<ResultOf<M>>,
  ): void {
    connection.onRequest(
      method,
      async (params: ParamsOf<M>, token: CancellationToken): Promise<unknown> => {
        if (!context.workspace.settings.trusted)
          return { refusal: t('Skills are tested only in a trusted workspace.') };
        const stop = new AbortController();
        if (token.isCancellationRequested) stop.abort();
        token.onCancellationRequested(() => stop.abort());
        try {
          return await handler(params, stop.signal);
        } catch (error) {
          return { refusal: (error as Error).message };
        }
      },
    );
  }

  function optionsOf(run: Asking & CaseRun): RunOptions {
    const cache = run.usesCache ? new DiskCache(context.workspace.settings.machine) : undefined;
    return { runner: modelRunner(models.modelOf(run)), runs: run.runs, cache };
  }

  context.answer('preamble/skills', ({ all }) => inPauses(skillViews(context, all)));
  context.answer('preamble/skill', ({ path }) => skillView(context.projectOf(path), path));
  answer('preamble/address', (choice) => ({ address: models.addressOf(choice) }));
  answer('preamble/planCases', (run) => {
    const plan = planOf(trialsFor(context, run), optionsOf(run));
    return { requests: plan.requests, text: planText(plan) };
  });
  answer('preamble/runCases', async (run, signal) => {
    const trials = trialsFor(context, run);
    const onProgress = (done: number, total: number): void =>
      void connection.sendNotification(CASES_PROGRESS, {
        id: run.id,
        done,
        total,
      } satisfies CasesProgress);
    const verdicts = await runTrials(trials, { ...optionsOf(run), signal, onProgress });
    return {
      verdicts: verdicts.map(({ runs, picked, ...verdict }, index) => ({
        ...verdict,
        picked: picked.filter((_, each) => !('error' in (runs[each] ?? {}))),
        harness: trials[index]?.title ?? '',
      })),
    };
  });
  answer('preamble/draftCases', async ({ path, ...asking }, signal) => {
    const skills = [{ path, cases: [{ query: '', shouldTrigger: true }] }];
    const [{ skill }] = trialsFor(context, { skills }) as [Trial & { title: string }];
    if (!isListed(skill)) return { refusal: String(skill.reason) };
    const { cases } = casesOf(context.projectOf(path), path);
    return { cases: await draftCases(skill, cases, models.modelOf(asking), signal) };
  });
  answer('preamble/addCases', async ({ path, cases }) => {
    const project = context.projectOf(path);
    const added = addingCases(project, path, cases);
    if (added instanceof Message) return { refusal: String(added) };
    const edit = workspaceEditOf(context, { edits: [added] });
    const isApplied =
      !context.isBehind(added.path) && (await connection.workspace.applyEdit(edit)).applied;
    if (isApplied) return { path: added.path };
    return { refusal: t('The editor could not change {0}.', project.display(added.path)) };
  });
}

/** In the order of the cases, each with the title of its harness. */
function trialsFor(
  context: ServerContext,
  { skills, harness: id }: Pick<CaseRun, 'skills' | 'harness'>,
): (Trial & { title: string })[] {
  const asked = skills.map((skill) => {
    const project = context.projectOf(skill.path);
    const harness = id ? harnessById(id) : testedBy(project, skill.path)[0];
    if (!harness || project.config.causes.length > 0)
      throw new Error(t('Correct the config and run this again.'));
    return { ...skill, project, harness };
  });
  const trials = groupBy(asked, ({ harness }) => harness).flatMap((group) => {
    const [{ harness }] = group;
    return trialsOf(group, { harness }).map((trial) => ({ ...trial, title: harness.title }));
  });
  return skills.flatMap(({ path }) => trials.filter((trial) => trial.path === path));
}
