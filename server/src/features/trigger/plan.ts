// What running some cases will cost.
import { t } from '../../i18n';
import { sum } from '../../lists';
import { countTokens } from '../shared/tokens';
import type { Trial } from './catalog';
import { requestOf } from './request';
import { runsToMake, type RunOptions } from './run-cases';
import { MOST_STEPS } from './runner';

export interface Plan {
  /** One for each run that the cache has no answer for. */
  readonly requests: number;
  /** If every run takes all its steps, and a skill has to be asked for outright. */
  readonly mostRequests: number;
  /** An estimate of the input of the `requests`. */
  readonly tokens: number;
}

export function planOf(trials: readonly Trial[], options: RunOptions): Plan {
  const runs = runsToMake(trials, options);
  const tokens = runs.flatMap(({ skill, query }) => {
    const { system, messages, tools } = requestOf(skill, query);
    const texts = messages.flatMap((each) => ('text' in each ? each.text : []));
    return [system, ...texts, JSON.stringify(tools)].map(countTokens);
  });
  const mostRequests = runs.length && (runs.length + 1) * MOST_STEPS;
  return { requests: runs.length, mostRequests, tokens: sum(tokens) };
}

export function planText({ requests, tokens, mostRequests }: Plan): string {
  return t(
    'Requests: {0}, with about {1} tokens of that text in all. Further steps of the model can make it up to {2} requests.',
    requests,
    tokens,
    mostRequests,
  );
}
