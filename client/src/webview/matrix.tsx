import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { FileView, Matrix, ReachView } from '../../../server/src/protocol';
import { Badge, Link, NoticeLine, Sentence, topOf } from './controls';
import { post, useAnswer } from './host';
import { t } from './i18n';
import { Icon } from './icons';
import type { TabProps } from './tabs';

const FIRST_ROWS = 200;

/** Column 0 is the file's name. */
type Cell = readonly [row: number, column: number];

export function MatrixTab({ shown }: TabProps): JSX.Element {
  const { result, error } = useAnswer(
    'preamble/matrix',
    { path: shown.setup.path },
    shown.revision,
  );
  if (error) return <NoticeLine severity="error" message={error} />;
  if (!result) return <p class="empty">{t('Asking every harness…')}</p>;
  if (result.files.length === 0) {
    return <p class="empty">{t('This project has no instruction file and no skill yet.')}</p>;
  }
  return <Table {...result} />;
}

function Table({ harnesses, files }: Matrix): JSX.Element {
  const [filter, setFilter] = useState('');
  const [showsAll, setShowsAll] = useState(false);
  const [focused, setFocused] = useState<Cell>([0, 0]);
  const [pointed, setPointed] = useState<Cell>();
  const matching = files.filter(({ label }) => label.toLowerCase().includes(filter.toLowerCase()));
  const rows = showsAll ? matching : matching.slice(0, FIRST_ROWS);
  const statuses = new Map(files.flatMap(({ reach }) => reach.map((each) => [each.status, each])));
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
        <p>{t('Does each file reach the model?')}</p>
        <input
          type="text"
          aria-label={t('Filter files')}
          placeholder={t('Filter files')}
          onInput={({ currentTarget }) => setFilter(currentTarget.value)}
        />
      </div>
      <ul class="legend" aria-label={t('Legend')}>
        {[...statuses.values()].map((status) => (
          <li key={status.status}>
            <Badge {...status} />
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
          {rows.map(({ path, label, name, folder, reach }, row) => (
            <tr key={path}>
              <th scope="row">
                <button
                  {...cell(row, 0)}
                  class="file"
                  onClick={() => post({ type: 'open', place: topOf(path) })}
                >
                  <span>{name}</span> <span class="muted">{folder}</span>
                </button>
              </th>
              {reach.map(({ title, status, statusLabel, applies, cause }, index) => (
                <td class={applies ? 'applies' : 'idle'}>
                  <button
                    {...cell(row, index + 1)}
                    aria-label={t('{0} in {1}: {2}', label, title, statusLabel)}
                    aria-describedby="matrix-detail"
                    onClick={() => post({ type: 'open', place: cause.place })}
                  >
                    <Icon name={status} />
                  </button>
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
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
