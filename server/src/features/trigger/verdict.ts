// From the runs of a case to its result.
import { listOf, sentences, t } from '../../i18n';
import type { TriggerCase } from './cases';
import type { ListedSkill, UnlistedSkill } from './catalog';

/** The skills that one run loaded, or why it gave no answer. */
export type RunResult = { readonly loaded: readonly string[] } | { readonly error: string };

export interface Verdict {
  readonly status: 'passed' | 'failed' | 'error';
  /** With the counts, and the skills that were picked in its place. */
  readonly reason: string;
  /** For each run: the skill if it was loaded, else another that was, else `null`. */
  readonly picked: readonly (string | null)[];
  readonly runs: readonly RunResult[];
  /** As the model got it. Absent where it got none. */
  readonly description?: string;
}

/** More than half of the runs decide. It is an error if runs without an answer could change that. */
export function verdictOf(
  { name, entry }: ListedSkill,
  { shouldTrigger }: TriggerCase,
  runs: readonly RunResult[],
): Verdict {
  const picked = runs.map((run) => ('error' in run ? null : pickOf(name, run.loaded)));
  const errors = runs.flatMap((run) => ('error' in run ? run.error : []));
  const answered = runs.length - errors.length;
  const loads = picked.filter((each) => each === name).length;
  const agreeing = shouldTrigger ? loads : answered - loads;
  const half = runs.length / 2;
  const status = agreeing > half ? 'passed' : agreeing + errors.length > half ? 'error' : 'failed';
  const others = [...new Set(picked)].flatMap((each) =>
    each && each !== name ? `\`${each}\`` : [],
  );
  const reason = sentences(
    answered > 0 && t('It was loaded in {0} of {1} runs.', loads, answered),
    others.length > 0 && t('The model picked {0} in its place.', listOf(others)),
    answered > 0 && errors.length > 0 && t('{0} more runs gave no answer.', errors.length),
    ...new Set(errors),
  );
  return { status, reason, picked, runs, description: entry.skill?.description?.text || undefined };
}

function pickOf(name: string, loaded: readonly string[]): string | null {
  return loaded.includes(name) ? name : (loaded[0] ?? null);
}

export function verdictWithoutRuns({ status, reason }: UnlistedSkill): Verdict {
  return { status, reason: String(reason), picked: [], runs: [] };
}
