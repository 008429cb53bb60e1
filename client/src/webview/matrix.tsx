import type { ComponentChildren, JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { FileView, Matrix, ReachView } from '../../../server/src/protocol';
import { filtersOf, passes, type Filter } from '../views/filters';
import { Badge, Link, Sentence, topOf, Trouble } from './controls';
import { post, useAnswer } from './host';
import { t } from './i18n';
import { Icon, type IconName } from './icons';
import { ProjectName } from './proof/report';
import { Published } from './published';
import type { TabProps } from './state';

const FIRST_ROWS = 200;

/** Column 0 is the file's name. */
type Cell = readonly [row: number, column: number];

export function MatrixTab({ shown }: TabProps): JSX.Element {
  const [asksAll, setAsksAll] = useState(false);
  const { result, error } = useAnswer(
    'preamble/matrix',
    { path: shown.setup.path, asksAll },
    shown.revision,
  );
  if (error) return <Trouble message={error} />;
  if (!result) return <p class="empty">{t('Asking every harness…')}</p>;
  if (result.files.length === 0) {
    return (
      <p class="empty">{t('{0} has no instruction file and no skill yet.', result.project)}</p>
    );
  }
  const others = result.otherHarnesses;
  return (
    <Table {...result}>
      {others > 0 && (
        <button class="chip" aria-pressed={asksAll} onClick={() => setAsksAll(!asksAll)}>
          {t('Other harnesses ({0})', others)}
        </button>
      )}
    </Table>
  );
}

/** A file that is unseen by mistake must not look like one that is simply another harness's. */
function iconOf({ status, isFailure }: ReachView): IconName {
  return isFailure && status === 'unseen' ? 'warning' : status;
}

function Table({
  project,
  harnesses,
  files,
  published,
  children,
}: Matrix & { children: ComponentChildren }): JSX.Element {
  const [text, setText] = useState('');
  const [picked, setFilter] = useState<Filter>('all');
  const filters = filtersOf(files, t('All files'), t('Failures'));
  // The last file with the picked status may have been mended.
  const filter = filters.some(({ id }) => id === picked) ? picked : 'all';
  const [showsAll, setShowsAll] = useState(false);
  const [focused, setFocused] = useState<Cell>([0, 0]);
  const [pointed, setPointed] = useState<Cell>();
  const matching = files.filter(
    (file) => passes(file, filter) && file.label.toLowerCase().includes(text.toLowerCase()),
  );
  const failures = files.filter(({ isFailure }) => isFailure).length;
  const rows = showsAll ? matching : matching.slice(0, FIRST_ROWS);
  const statuses = new Map(files.flatMap(({ reach }) => reach.map((each) => [iconOf(each), each])));
  const file = pointed && rows[pointed[0]];

  // The table is one tab stop, and the arrow keys move within it.
  const cell = (row: number, column: number): JSX.IntrinsicElements['button'] => ({
    id: `cell-${row}-${column}`,
    tabIndex: row === Math.min(focused[0], rows.length - 1) && column === focused[1] ? 0 : -1,
    onFocus: () => [setFocused, setPointed].forEach((set) => set([row, column])),
    onMouseEnter: () => setPointed([row, column]),
  });
  const move = (event: KeyboardEvent): void => {
    const steps = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
    const [down, right = 0] = steps[event.key as keyof typeof steps] ?? [];
    if (down === undefined) return;
    event.preventDefault();
    document.getElementById(`cell-${focused[0] + down}-${focused[1] + right}`)?.focus();
  };

  return (
    <div class="matrix">
      <div class="matrix-head">
        <h2>{t('Does each file reach the model?')}</h2>
        <ProjectName name={project} />
      </div>
      {published && <Published {...published} />}
      <div class="matrix-filters">
        <p class="verdict" role="status">
          <Icon name={failures > 0 ? 'warning' : 'loaded'} />{' '}
          {t('Failures: {0} of {1} files', failures, files.length)}
        </p>
        <select
          aria-label={t('Filter by status')}
          value={filter}
          onChange={({ currentTarget }) => setFilter(currentTarget.value as Filter)}
        >
          {filters.map(({ id, label, count }) => (
            <option key={id} value={id}>
              {t('{0} ({1})', label, count)}
            </option>
          ))}
        </select>
        <input
          type="text"
          aria-label={t('Filter files')}
          placeholder={t('Filter files')}
          onInput={({ currentTarget }) => setText(currentTarget.value)}
        />
        {children}
      </div>
      <ul class="legend" aria-label={t('Legend')}>
        {[...statuses].map(([icon, { statusLabel }]) => (
          <li key={icon} class="badge">
            <Icon name={icon} />
            {icon === 'warning' ? t('unseen by mistake') : statusLabel}
          </li>
        ))}
      </ul>
      <table onKeyDown={move}>
        <thead>
          <tr>
            <th scope="col">{t('File')}</th>
            {harnesses.map(({ title, applies }) => (
              <th scope="col" class={applies ? 'applies' : 'idle'}>
                <span title={applies ? undefined : t('Not used in this project')}>{title}</span>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map(({ path, label, name, folder, summary, status, isFailure, reach }, row) => (
            <tr key={path} class={isFailure ? 'failure' : undefined}>
              <th scope="row">
                <button
                  {...cell(row, 0)}
                  class="file"
                  onClick={() => post({ type: 'open', place: topOf(path) })}
                >
                  <span>{name}</span> <span class="muted">{folder}</span>
                  {(isFailure || status === 'not-modelled') && (
                    <span class="summary">{summary}</span>
                  )}
                </button>
              </th>
              {reach.map((each, index) => (
                <td class={each.applies ? 'applies' : 'idle'}>
                  <button
                    {...cell(row, index + 1)}
                    aria-label={t('{0} in {1}: {2}', label, each.title, each.statusLabel)}
                    aria-describedby="matrix-detail"
                    onClick={() => post({ type: 'open', place: each.cause.place })}
                  >
                    <Icon name={iconOf(each)} />
                  </button>
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      {rows.length === 0 && <p class="empty">{t('No file matches the filter.')}</p>}
      {rows.length < matching.length && (
        <button class="link more" onClick={() => setShowsAll(true)}>
          {t('Show {0} more', matching.length - rows.length)}
        </button>
      )}
      <Detail file={file} reach={pointed && file?.reach[pointed[1] - 1]} />
    </div>
  );
}

function Detail({ file, reach }: { file?: FileView; reach?: ReachView }): JSX.Element {
  return (
    <div id="matrix-detail" class="matrix-detail">
      {file && reach ? (
        <>
          <p class="matrix-detail-head">
            <strong>{reach.title}</strong>
            <span>{file.label}</span>
            <Badge {...reach} />
            <span class="muted">{t('{0} of {1} bytes sent', reach.sentBytes, reach.bytes)}</span>
          </p>
          <p>
            <Sentence text={reach.reason} /> {reach.responsible && <Link {...reach.responsible} />}
          </p>
        </>
      ) : (
        <p class="muted">{t('Point at a cell to see why. Click it to open the cause.')}</p>
      )}
    </div>
  );
}
