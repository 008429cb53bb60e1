// The results of a whole run, as the command prints them.
import * as paths from '../../files/paths';
import type { Location } from '../../files/source-file';
import type { SkillCases } from './cases';
import type { Trial } from './catalog';
import type { Verdict } from './verdict';

export interface CaseResult extends Verdict {
  readonly skill: string;
  /** Of the skill's file. */
  readonly path: string;
  readonly at?: Location;
  /** Empty for a case that could not be read, which has no `shouldTrigger` either. */
  readonly query: string;
  readonly shouldTrigger?: boolean;
  /** The same case at an earlier revision. */
  readonly before?: Verdict;
  readonly change?: 'gained' | 'lost';
}

/** A skill's broken cases follow its others. `earlier` is in the order of the trials, or empty. */
export function resultsOf(
  skills: readonly SkillCases[],
  trials: readonly Trial[],
  verdicts: readonly Verdict[],
  earlier: readonly Verdict[],
): CaseResult[] {
  const ran = trials.flatMap(({ skill, path, query, shouldTrigger, at }, index) => {
    const [verdict, before] = [verdicts[index], earlier[index]];
    if (!verdict) return [];
    const change = before && changeOf(before, verdict);
    return { skill: skill.name, path, query, shouldTrigger, ...verdict, before, change, at };
  });
  return skills.flatMap(({ path, faults }) => {
    const own = ran.filter((each) => each.path === path);
    const skill = own[0]?.skill ?? paths.basename(paths.dirname(path));
    const broken = faults.map(({ at, message }): CaseResult => {
      return {
        skill,
        path,
        query: '',
        status: 'error',
        reason: String(message),
        picked: [],
        runs: [],
        at,
      };
    });
    return [...own, ...broken];
  });
}

/** An error at either time shows nothing. */
function changeOf(before: Verdict, now: Verdict): CaseResult['change'] {
  if (before.status === 'failed' && now.status === 'passed') return 'gained';
  return before.status === 'passed' && now.status === 'failed' ? 'lost' : undefined;
}

export function summaryOf(
  results: readonly Verdict[],
): Record<'passed' | 'failed' | 'errors', number> {
  const count = (status: Verdict['status']): number =>
    results.filter((each) => each.status === status).length;
  return { passed: count('passed'), failed: count('failed'), errors: count('error') };
}
