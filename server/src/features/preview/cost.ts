import { sentences, t } from '../../i18n';
import { sum } from '../../lists';
import type { CostRow, CostView } from '../../protocol';
import type { BudgetCost, Cost, FileCost } from '../cost';
import { usageOf } from './budgets';
import { channelTitle } from './labels';

const MOST_ROWS = 8;

/** The largest, then the rest as one. */
function rowsOf(files: readonly FileCost[]): CostRow[] {
  const rest = files.length > MOST_ROWS + 1 ? files.slice(MOST_ROWS) : [];
  const row = (label: string, some: readonly FileCost[], path?: string): CostRow => {
    const bytes = sum(some.map((each) => each.bytes));
    const tokens = sum(some.map((each) => each.tokens));
    return { label, path, bytes, size: t('{0} bytes · ~{1} tokens', bytes, tokens) };
  };
  return [
    ...files.slice(0, files.length - rest.length).map((file) => row(file.name, [file], file.path)),
    ...(rest.length > 0 ? [row(t('{0} more', rest.length), rest)] : []),
  ];
}

function budgetInWords({ title, channel, used, installed, ...budget }: BudgetCost): string {
  const percent = (size: number): number => Math.ceil((100 * size) / Math.max(1, budget.limit));
  return sentences(
    t('{0}: {1} ({2}%).', title ?? channelTitle(channel), usageOf(used, budget), percent(used)),
    installed > 0 && t('What is installed takes {0}% of it.', percent(installed)),
  );
}

export function costView({
  harness,
  bytes,
  tokens,
  parts,
  later,
  budgets,
  errors,
}: Cost): CostView {
  const total = t('~{0} tokens ({1} bytes) in every request', tokens, bytes);
  return {
    title: harness.title,
    total: parts.some(({ asInstalled }) => asInstalled) ? t('{0}, as installed', total) : total,
    notes: [
      ...errors.map((error) => t('{0} sends nothing: {1}', harness.title, error)),
      ...budgets.map(budgetInWords),
    ],
    parts: rowsOf(parts),
    later: rowsOf(later),
  };
}
