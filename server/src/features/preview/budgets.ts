import { sizeOfShares, type Budget, type BudgetShare } from '../../model/assembly';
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

/** A budget with more than half of it free is no concern yet. */
export function budgetViews({ project, assembly }: PreviewState): BudgetView[] {
  return (assembly.budgets ?? []).flatMap((budget) => {
    const { name, limit, shares, setAt } = budget;
    const used = sizeOfShares(shares);
    if (used === 0 || used * 2 < limit) return [];
    return {
      channel: budget.channel,
      title: budget.title ?? channelTitle(budget.channel),
      text:
        used > limit
          ? t('over the limit')
          : t('{0}% of the limit is used', Math.floor((100 * used) / limit)),
      usage: t('{0}: {1}', name, usageOf(used, budget)),
      setAt: setAt && placeOf(project, setAt),
      limit,
      used,
      shares: condense(shares.filter(({ size }) => size > 0)),
    };
  });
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
