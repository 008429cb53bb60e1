import { sum } from '../../lists';
import { sizeOfShares, type Assembly, type Budget, type BudgetShare } from '../../model/assembly';
import { t } from '../../i18n';
import type { BudgetView } from '../../protocol';
import { channelTitle } from './labels';
import { placeOf } from './places';
import type { PreviewState } from './setup';

/** More slices than this cannot be told apart in a bar. */
const MOST_SHARES = 6;

export function usageOf(used: number, { unit, limit }: Pick<Budget, 'unit' | 'limit'>): string {
  return {
    bytes: t('{0} of {1} bytes', used, limit),
    characters: t('{0} of {1} characters', used, limit),
    tokens: t('{0} of {1} tokens', used, limit),
  }[unit];
}

export function budgetView({ project, assembly }: PreviewState, budget: Budget): BudgetView {
  const { limit, shares } = budget;
  const used = sizeOfShares(shares);
  return {
    channel: budget.channel,
    title: budget.title ?? channelTitle(budget.channel),
    setting: budget.name,
    setAt: budget.setAt && placeOf(project, budget.setAt),
    limit,
    used,
    usage: usageOf(used, budget),
    unsentBytes: used > limit ? unsentBytesOf(assembly, budget) : 0,
    shares: condense(shares.filter(({ size }) => size > 0)),
  };
}

function unsentBytesOf({ channels }: Assembly, { channel, shares }: Budget): number {
  const paths = new Set(shares.map(({ path }) => path));
  const parts = (channels.find(({ id }) => id === channel)?.parts ?? []).filter(
    ({ source }) => source && paths.has(source.path),
  );
  return sum(
    parts.map(({ status, text, cut }) =>
      status === 'omitted' ? text.bytes : (cut?.text.bytes ?? 0),
    ),
  );
}

/** The largest in their own order, then the rest as one. */
function condense(shares: readonly BudgetShare[]): readonly BudgetShare[] {
  if (shares.length <= MOST_SHARES) return shares;
  const largest = new Set(shares.toSorted((a, b) => b.size - a.size).slice(0, MOST_SHARES - 1));
  const rest = shares.filter((share) => !largest.has(share));
  return [
    ...shares.filter((share) => largest.has(share)),
    { label: t('{0} more', rest.length), size: sizeOfShares(rest) },
  ];
}
