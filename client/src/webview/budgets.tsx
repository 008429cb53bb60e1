import type { JSX } from 'preact';
import type { BudgetView } from '../../../server/src/protocol';
import { Link } from './controls';
import { t } from './i18n';
import { Icon } from './icons';

const NEARLY_FULL = 0.8;

/** `heading` is that of the channel beside which it stands. */
export function Budget(props: BudgetView & { heading?: string }): JSX.Element {
  const { title, heading, usage, setAt, limit, used, shares } = props;
  const text = title === heading ? props.text : t('{0}: {1}', title, props.text);
  const level = used > limit ? 'over' : used >= limit * NEARLY_FULL ? 'nearly-full' : 'roomy';
  const widthOf = (size: number): string => `${(100 * size) / Math.max(limit, used)}%`;
  return (
    <div class={`budget ${level}`} title={usage}>
      <span>
        {level !== 'roomy' && <Icon name="warning" />}{' '}
        {setAt ? <Link label={text} place={setAt} /> : text}
      </span>
      <div
        class="bar"
        role="meter"
        aria-label={title}
        aria-valuemin={0}
        aria-valuemax={limit}
        aria-valuenow={Math.min(used, limit)}
        aria-valuetext={usage}
      >
        {shares.map(({ label, size }) => (
          <span class="share" title={label} style={{ width: widthOf(size) }} />
        ))}
        {used > limit && <span class="excess" style={{ left: widthOf(limit) }} />}
      </div>
    </div>
  );
}
