import { excerpt, msg, t } from '../../i18n';
import { distinctBy, sum } from '../../lists';
import { perSession } from '../../model/session';
import { render } from '../../prompt/assemble';
import { stretchesOf, type Change } from '../../prompt/fixed-start';
import { promptOf } from '../../prompt/prompt';
import { Variables } from '../../prompt/variables';
import { inFile } from '../example';
import type { Rule } from '../rule';

/** The providers cache no less than 1,024 tokens, at about four bytes each. */
const LEAST_CACHED_BYTES = 4096;
const LONG_TEXT_BYTES = 2048;
const RULES = { repeat: 'Keep every change small.\n', times: 200 };

export const promptCache: Rule = {
  id: 'prompt/cache',
  severities: ['info'],
  isAdvice: true,
  example: inFile('trip.system.md', ['Today is <<date>>.\n', RULES], [RULES, 'Today is <<date>>.']),
  explain: () => ({
    what: t(
      'In a prompt file, `<<date>>`, `<<cwd>>` or a variable without a default stands ahead of long fixed text.',
    ),
    why: t(
      'A provider caches a request only up to its first difference, so the text after the value is paid for in full again.',
    ),
    fix: t('Move it to the last section or to a context. If it seldom changes, give it a default.'),
  }),
  check({ path, renderers }) {
    const changes = renderers
      .flatMap(({ session }) => earlyChangeIn(session) ?? [])
      .filter(({ at }) => at.path === path);
    return distinctBy(changes, ({ at }) => at.start).map(({ at, variable }) => ({
      at,
      severity: 'info',
      message: msg(
        "Whenever `{0}` changes, the long fixed text after it misses the provider's prompt cache. Move it to the last section or to a context.",
        excerpt(variable),
      ),
      harnesses: ['prompt'],
    }));
  },
};

/** The first value that keeps long fixed text out of the cache. */
const earlyChangeIn = perSession((session): Change | undefined => {
  const prompt = promptOf(session);
  const variables = new Variables(prompt, session);
  const stretches = stretchesOf(prompt, variables, render(session, variables), ['tools', 'system']);
  const change = stretches
    .filter((each) => typeof each !== 'string')
    .find((each) => !each.isChoice);
  const fixedFrom = (start: number): number =>
    sum(
      stretches
        .slice(start)
        .map((each) => (typeof each === 'string' ? Buffer.byteLength(each) : 0)),
    );
  const isEarly = change && fixedFrom(stretches.indexOf(change)) >= LONG_TEXT_BYTES;
  return isEarly && fixedFrom(0) >= LEAST_CACHED_BYTES ? change : undefined;
});
