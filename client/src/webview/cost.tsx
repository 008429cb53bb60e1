import type { JSX } from 'preact';
import type { CostRow } from '../../../server/src/protocol';
import { Link, Sentence, topOf, Trouble } from './controls';
import { useAnswer } from './host';
import { t } from './i18n';
import type { TabProps } from './state';

export function CostTab({ shown: { setup, revision } }: TabProps): JSX.Element {
  const { result, error } = useAnswer(
    'preamble/cost',
    { path: setup.path, cwd: setup.cwd },
    revision,
  );
  if (error) return <Trouble message={error} />;
  if (!result) return <p class="empty">{t('Counting…')}</p>;
  return (
    <div class="cost">
      <div class="matrix-head">
        <h2>{t('What does your own text cost?')}</h2>
      </div>
      {result.map(({ title, total, notes, parts, later }) => (
        <section key={title} aria-label={title}>
          <h3>
            {title} <span class="muted">{total}</span>
          </h3>
          {notes.map((note) => (
            <p class="muted">
              <Sentence text={note} />
            </p>
          ))}
          <Bars rows={parts} />
          {later.length > 0 && <h3>{t('Later, on demand')}</h3>}
          <Bars rows={later} isLater />
        </section>
      ))}
    </div>
  );
}

function Bars({ rows, isLater }: { rows: readonly CostRow[]; isLater?: boolean }): JSX.Element {
  const largest = Math.max(...rows.map(({ bytes }) => bytes));
  return (
    <ul class={isLater ? 'bars later' : 'bars'}>
      {rows.map(({ label, path, bytes, size }) => (
        <li key={label}>
          <span title={label}>{path ? <Link label={label} place={topOf(path)} /> : label}</span>
          <span class="bar">
            <span class="share" style={{ width: `${(100 * bytes) / largest}%` }} />
          </span>
          <span class="muted">{size}</span>
        </li>
      ))}
    </ul>
  );
}
