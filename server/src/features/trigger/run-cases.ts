// Runs cases side by side, and makes sure that "not loaded" means something.
import { createHash } from 'node:crypto';
import pLimit from 'p-limit';
import { sentences, t } from '../../i18n';
import { distinctBy } from '../../lists';
import { isListed, type ListedSkill, type Trial } from './catalog';
import { wayToLoad } from './request';
import type { Runner } from './runner';
import { verdictOf, verdictWithoutRuns, type RunResult, type Verdict } from './verdict';

const USUAL_RUNS = 3;
const USUAL_CONCURRENCY = 4;

/** The skills that a run loaded, by a hash. A `Map` will do. */
export interface AnswerCache {
  get(key: string): readonly string[] | undefined;
  set(key: string, loaded: readonly string[]): void;
}

export interface RunOptions {
  readonly runner: Runner;
  readonly runs?: number;
  readonly concurrency?: number;
  readonly cache?: AnswerCache;
  /** Runs that it stops are errors. */
  readonly signal?: AbortSignal;
  onProgress?(done: number, total: number): void;
}

export interface PlannedRun {
  readonly key: string;
  readonly skill: ListedSkill;
  readonly query: string;
}

function runsOf(
  { skill, query }: Pick<Trial, 'skill' | 'query'>,
  { runner, runs = USUAL_RUNS }: RunOptions,
): PlannedRun[] {
  if (!isListed(skill)) return [];
  const hash = createHash('sha256').update(runner.keyOf(skill, query)).digest('hex');
  return Array.from({ length: runs }, (_, index) => ({
    key: `${hash}-${index + 1}`,
    skill,
    query,
  }));
}

/** The runs that the cache has no answer for. Equal requests share theirs. */
export function runsToMake(trials: readonly Trial[], options: RunOptions): PlannedRun[] {
  const all = trials.flatMap((trial) => runsOf(trial, options));
  return distinctBy(all, ({ key }) => key).filter(({ key }) => !options.cache?.get(key));
}

/** A verdict for each trial, in order. */
export async function runTrials(trials: readonly Trial[], options: RunOptions): Promise<Verdict[]> {
  const { cache, concurrency = USUAL_CONCURRENCY } = options;
  const planned = trials.map((trial) => runsOf(trial, options));
  const wanted = runsToMake(trials, options);
  const results = new Map<string, RunResult>();
  let done = 0;
  const limit = pLimit(concurrency);
  await Promise.all(
    wanted.map(async (run) => {
      results.set(run.key, await limit(resultOf, run, options));
      options.onProgress?.(++done, wanted.length);
    }),
  );
  const all = await Promise.all(
    planned.map((runs) =>
      Promise.all(runs.map((run) => results.get(run.key) ?? resultOf(run, options))),
    ),
  );
  const doubt = await doubtOf(trials, all.flat(), options);
  for (const [key, result] of doubt ? [] : results) {
    if ('loaded' in result) cache?.set(key, result.loaded);
  }
  return trials.map((trial, index) => {
    if (!isListed(trial.skill)) return verdictWithoutRuns(trial.skill);
    const runs = (all[index] ?? []).map((run) =>
      doubt && 'loaded' in run ? { error: doubt } : run,
    );
    return verdictOf(trial.skill, trial, runs);
  });
}

async function resultOf(
  { key, skill, query }: PlannedRun,
  { runner, cache, signal = new AbortController().signal }: RunOptions,
): Promise<RunResult> {
  const kept = cache?.get(key);
  if (kept) return { loaded: kept };
  try {
    signal.throwIfAborted();
    return { loaded: await runner.run(skill, query, signal) };
  } catch (error) {
    if (signal.aborted) return { error: t('The run was stopped.') };
    return { error: error instanceof Error ? error.message : String(error) };
  }
}

/** Some servers accept tools and never show them to the model. Then no answer counts, or is kept. */
async function doubtOf(
  trials: readonly Trial[],
  results: readonly RunResult[],
  options: RunOptions,
): Promise<string | undefined> {
  const answers = results.filter((result) => 'loaded' in result);
  const skill = trials.map((trial) => trial.skill).find(isListed);
  if (!skill || answers.length === 0 || answers.some(({ loaded }) => loaded.length > 0)) return;
  const query = `Load the skill \`${skill.name}\` now: ${wayToLoad(skill.tool)}.`;
  for (const run of runsOf({ skill, query }, { ...options, runs: 1 })) {
    const result = await resultOf(run, options);
    if ('error' in result) {
      const unknown = t('No run loaded a skill, and asking for one outright failed.');
      return sentences(unknown, result.error);
    }
    if (result.loaded.length === 0) {
      return t(
        'The model loaded no skill, even when asked to outright, so there is no score. The server may drop the tools, or the model cannot call them.',
      );
    }
    options.cache?.set(run.key, result.loaded);
  }
  return undefined;
}
