import type { Cause } from '../model/cause';
import { isSent, sizeOfShares, type Budget, type Channel } from '../model/assembly';
import { excerpt, msg } from '../i18n';
import type { PromptSource } from './sources';

/** The file's `budget`, and the warning if the system prompt is over it. */
export function budgetOf(
  { file, header }: PromptSource,
  system: Channel | undefined,
  scope: string | undefined,
): { budget: Budget; overrun?: Cause } | undefined {
  if (!header.settings.budget) return undefined;
  const limit = header.settings.budget.bytes;
  const at = file.at(header.settings.budget);
  const { parts = [], separator = '' } = system ?? {};
  const shares = parts.filter(isSent).map(({ name, source, text }, index) => ({
    label: name,
    path: source?.path,
    size: text.bytes + (index === 0 ? 0 : separator.length),
  }));
  const budget: Budget = {
    channel: 'system',
    name: 'budget',
    unit: 'bytes',
    limit,
    shares,
    setAt: at,
  };
  const size = sizeOfShares(shares);
  if (size <= limit) return { budget };
  // The size stays out of the reason, so that many scopes over one budget give one finding.
  const advice = scope
    ? msg('Shorten it from {0} bytes in scope {1}, or raise the budget.', size, excerpt(scope))
    : msg('Shorten it from {0} bytes, or raise the budget.', size);
  const reason = msg('The system prompt is over its budget of {0} bytes.', limit);
  return {
    budget,
    overrun: { code: 'prompt-budget', at, severity: 'warning', reason, advice, size: size - limit },
  };
}
