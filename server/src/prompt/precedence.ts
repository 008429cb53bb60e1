// One rule settles sections, variables, scopes and tools: the nearest scope, then the including file.
import { cached } from '../cached';
import { indexBy } from '../lists';
import type { Cause } from '../model/cause';
import type { Location } from '../files/source-file';
import { excerpt, msg, t } from '../i18n';
import type { PartStatus } from '../model/parts';
import { invalid } from './causes';
import type { PromptSource } from './sources';

/** One of the things that may share a name. */
export interface Definition {
  readonly name: string;
  readonly at: Location;
  readonly source: PromptSource;
  readonly scope?: string;
}

export interface Contest<T extends Definition> {
  readonly winner: T;
  /** The winner first, then each definition before those that it beats. */
  readonly ranked: readonly T[];
  /** Definitions that the winner has no right to beat. */
  readonly clashes: readonly T[];
}

/** The chosen scope and its parents, by how far each is from the chosen one. */
export type ScopeChain = ReadonlyMap<string, number>;

export function holdsIn(chain: ScopeChain, { scope }: Pick<Definition, 'scope'>): boolean {
  return scope === undefined || chain.has(scope);
}

/** `definitions` are in the order of reading, and all hold in the chain. */
export function settle<T extends Definition>(
  definitions: readonly T[],
  chain: ScopeChain = new Map(),
): Map<string, Contest<T>> {
  const distance = ({ scope }: T): number =>
    (scope === undefined ? undefined : chain.get(scope)) ?? chain.size;
  const contests = new Map<string, Contest<T>>();
  for (const [name, namesakes] of indexBy(definitions, (each) => each.name)) {
    // An including file is read after all that it includes, so the last one read comes first.
    const ranked = namesakes.reverse().sort((a, b) => distance(a) - distance(b));
    const [winner, ...losers] = ranked as [T, ...T[]];
    const clashes = losers.filter(
      ({ scope, source }) => scope === winner.scope && !includedBy(winner.source).has(source),
    );
    contests.set(name, { winner, ranked, clashes });
  }
  return contests;
}

export const includedBy = cached((source: PromptSource): ReadonlySet<PromptSource> => {
  const found = new Set(source.includes);
  for (const each of found) for (const deeper of each.includes) found.add(deeper);
  return found;
});

/** Completes "Overridden by …". */
export function winnerLabel(winner: Definition, loser: Definition): string {
  const name = excerpt(winner.name);
  if (winner.scope !== undefined && winner.scope !== loser.scope) {
    return t('{0} in scope {1}', name, excerpt(winner.scope));
  }
  return t('{0} in {1}', name, winner.source.label);
}

export function overriddenBy({ at }: Definition, label: string): PartStatus {
  return {
    status: 'overridden',
    reason: msg('Overridden by {0}.', label),
    overriddenBy: { at, label },
  };
}

/** The fault of a name that stands twice, on the later of the two. */
export function clashCause(
  winner: Definition,
  other: Definition,
  advice = msg('Rename or remove one.'),
): Cause {
  const name = excerpt(winner.name);
  const reason =
    winner.source === other.source
      ? msg('`{0}` is defined twice.', name)
      : msg(
          '`{0}` is defined in both {1} and {2}, and neither includes the other.',
          name,
          other.source.label,
          winner.source.label,
        );
  return { ...invalid(winner.at, reason, { at: other.at, label: t('The other one') }), advice };
}
