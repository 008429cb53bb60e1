import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Outcome, ReportRow, ReportSection, Tone } from '../../../../server/src/protocol';
import { Link, NoticeLine, Sentence, topOf } from '../controls';
import { t } from '../i18n';
import { Icon } from '../icons';

const FIRST_ROWS = 100;
const LONGEST_OPEN_PATCH = 20;
const ICONS: Record<Tone, string> = {
  good: 'check',
  bad: 'warning',
  plain: 'info',
  quiet: 'circle-small',
};
const LINE_CLASSES: Record<string, string> = { '+': 'inserted', '-': 'deleted', '@': 'hunk' };

export function ProjectName({ name }: { name: string }): JSX.Element {
  return <p class="project muted">{t('Project: {0}', name)}</p>;
}

export function Reports({ reports, problem }: Outcome): JSX.Element {
  return (
    <>
      {problem && <NoticeLine severity="warning" message={problem} />}
      {reports.map(({ title, summary, tone, facts, sections }) => (
        <article class="report">
          <h2>{title}</h2>
          <p class="verdict" role="status">
            <Icon name={ICONS[tone]} /> {summary}
          </p>
          {facts.map((fact) => (
            <p class="muted">{fact}</p>
          ))}
          {sections.map((section) => (
            <Section key={section.title} {...section} />
          ))}
        </article>
      ))}
    </>
  );
}

function Section({ title, rows, notes }: ReportSection): JSX.Element {
  const [showsAll, setShowsAll] = useState(false);
  const shown = showsAll ? rows : rows.slice(0, FIRST_ROWS);
  return (
    <section>
      <h3>{title}</h3>
      <ul>
        {shown.map((row) => (
          <Row {...row} />
        ))}
      </ul>
      {shown.length < rows.length && (
        <button class="link more" onClick={() => setShowsAll(true)}>
          {t('Show {0} more', rows.length - shown.length)}
        </button>
      )}
      {notes.map((note) => (
        <p class="muted">
          <Sentence text={note} />
        </p>
      ))}
    </section>
  );
}

function Row({ tone, label, name, path, amount, note, patch }: ReportRow): JSX.Element {
  return (
    <li class="report-row">
      <div class="report-row-head">
        <span class="name">{path ? <Link label={name} place={topOf(path)} /> : name}</span>
        <span class="muted">{amount}</span>
        <span class="badge">
          <Icon name={ICONS[tone]} />
          {label}
        </span>
      </div>
      {note && (
        <p>
          <Sentence text={note} />
        </p>
      )}
      {patch && (
        <details open={patch.length <= LONGEST_OPEN_PATCH}>
          <summary class="muted">{t('The text that changed')}</summary>
          <div class="patch">
            {patch.map((line) => (
              <div class={LINE_CLASSES[line.charAt(0)]}>{line}</div>
            ))}
          </div>
        </details>
      )}
    </li>
  );
}
