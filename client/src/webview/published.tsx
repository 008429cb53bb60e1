import type { JSX } from 'preact';
import type { PublishedView } from '../../../server/src/protocol';
import { Link, Sentence } from './controls';
import { t } from './i18n';

const LOTS = ['whole', 'cut', 'lost', 'other'] as const;

export function Published({ skills, tallies, faults }: PublishedView): JSX.Element {
  return (
    <section class="published" aria-label={t('As installed')}>
      <h3>{t('{0} skills, as installed', skills)}</h3>
      <ul class="bars">
        {tallies.map((tally) => (
          <li key={tally.title}>
            <span>{tally.title}</span>
            <span class="bar">
              {LOTS.map(
                (lot) =>
                  tally[lot] > 0 && (
                    <span class={`share ${lot}`} style={{ flexGrow: tally[lot] }} />
                  ),
              )}
            </span>
            <span class="muted">{tally.text}</span>
          </li>
        ))}
      </ul>
      {faults.length > 0 && <h3>{t('Fix first')}</h3>}
      <ol class="faults">
        {faults.map(({ extent, reason, first }) => (
          <li>
            <strong>{extent}</strong> <Sentence text={reason} /> <Link {...first} />
          </li>
        ))}
      </ol>
    </section>
  );
}
