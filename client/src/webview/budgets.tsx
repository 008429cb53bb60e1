import type { JSX } from 'preact';
import type { BudgetView } from '../../../server/src/protocol';
import { Link, topOf } from './controls';
import { count, t } from './i18n';
import { Icon } from './icons';

const NEARLY_FULL = 0.8;

export function Budgets({ budgets }: { budgets: readonly BudgetView[] }): JSX.Element {
  return (
    <>
      {budgets.map(
        (budget) => budget.used > 0 && <Budget key={budget.title + budget.setting} {...budget} />,
      )}
    </>
  );
}

function Budget(budget: BudgetView): JSX.Element {
  const { title, setting, setAt, limit, used, usage, unsentBytes, shares } = budget;
  return (
    <div class={`budget ${levelOf(budget)}`}>
      <div class="budget-head">
        <span class="budget-title">{title}</span>
        <span class="setting">{setAt ? <Link label={setting} place={setAt} /> : setting}</span>
        <span class="usage">
          <Verdict {...budget} />
          {usage}
        </span>
      </div>
      <div
        role="meter"
        aria-label={title}
        aria-valuemin={0}
        aria-valuemax={limit}
        aria-valuenow={Math.min(used, limit)}
        aria-valuetext={usage}
      >
        <Bar {...budget} />
      </div>
      <ul class="shares">
        {shares.map(({ label, size, path }, index) => (
          <li>
            <span class={`swatch shade-${index}`} />
            {path ? <Link label={label} place={topOf(path)} /> : label}
            <span>{count(size)}</span>
          </li>
        ))}
      </ul>
      {unsentBytes > 0 && (
        <p class="unsent">{t('To make it fit, {0} bytes are not sent.', unsentBytes)}</p>
      )}
    </div>
  );
}

/** How much is left or over, once that matters. */
export function Verdict(budget: BudgetView): JSX.Element | null {
  const { used, limit, usage } = budget;
  const level = levelOf(budget);
  if (level === 'roomy') return null;
  return (
    <span class="verdict" title={usage}>
      <Icon name={level === 'over' ? 'error' : 'warning'} />
      {level === 'over' ? t('{0} over the limit', used - limit) : t('{0} left', limit - used)}
    </span>
  );
}

function Bar({ shares, used, limit }: BudgetView): JSX.Element {
  const widthOf = (size: number): string => `${(100 * size) / Math.max(limit, used)}%`;
  return (
    <div class="bar">
      {shares.map(({ label, size }, index) => (
        <span class={`share shade-${index}`} title={label} style={{ width: widthOf(size) }} />
      ))}
      {used > limit && <span class="excess" style={{ left: widthOf(limit) }} />}
    </div>
  );
}

function levelOf({ used, limit }: BudgetView): 'roomy' | 'nearly-full' | 'over' {
  return used > limit ? 'over' : used >= limit * NEARLY_FULL ? 'nearly-full' : 'roomy';
}
