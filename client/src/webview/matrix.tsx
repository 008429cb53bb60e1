import type { ComponentChildren, JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Matrix, MatrixRow } from '../../../server/src/protocol';
import { filtersOf, passes, type Filter } from '../views/filters';
import { Badge, Link, Sentence, Size, topOf, Trouble } from './controls';
import { post, useAnswer } from './host';
import { count, t } from './i18n';
import { Icon, StatusIcon } from './icons';
import { ProjectName } from './proof/report';
import { Published } from './published';
import type { TabProps } from './state';

const FIRST_ROWS = 200;
/** With more harnesses than this, only the shown one has room for its tokens. */
const MOST_WIDE_COLUMNS = 4;

/** Column 0 is the file's name, then come the harnesses, then what is sent later. */
type Cell = readonly [row: number, column: number];

export function MatrixTab({ shown: { setup, revision }, state, dispatch }: TabProps): JSX.Element {
  const [asksAll, setAsksAll] = useState(false);
  const { wantsProject } = state;
  const isPrompt = !!setup.options.file;
  const asked = isPrompt && wantsProject ? { ...setup, harness: '', options: {} } : setup;
  const { result, error } = useAnswer(
    'preamble/matrix',
    { path: setup.path, asksAll, setup: asked },
    revision,
  );
  if (error) return <Trouble message={error} />;
  if (!result) return <p class="empty">{t('Asking every harness…')}</p>;
  const others = result.otherHarnesses;
  return (
    <Table {...result}>
      {isPrompt && (
        <button
          class="chip"
          aria-pressed={!!wantsProject}
          onClick={() => dispatch({ type: wantsProject ? 'pickTab' : 'tab', id: 'matrix' })}
        >
          {t('Whole project')}
        </button>
      )}
      {others > 0 && (
        <button class="chip" aria-pressed={asksAll} onClick={() => setAsksAll(!asksAll)}>
          {t('Other harnesses ({0})', others)}
        </button>
      )}
    </Table>
  );
}

/** By name from A to Z, or by tokens from the most. Without a column, failures come first. */
function sorted(files: readonly MatrixRow[], column?: number): readonly MatrixRow[] {
  if (column === undefined) return files;
  const tokensOf = ({ tokens, later }: MatrixRow): number => tokens[column - 1] ?? later;
  return files.toSorted((a, b) =>
    column === 0 ? a.name.localeCompare(b.name) : tokensOf(b) - tokensOf(a),
  );
}

function Table(props: Matrix & { children: ComponentChildren }): JSX.Element {
  const { project, harnesses, files, published, folder, totals, children } = props;
  const [sortedBy, sortBy] = useState<number>();
  const [text, setText] = useState('');
  const [picked, setFilter] = useState<Filter>('all');
  const filters = filtersOf(files, t('All files'), t('Failures'));
  // The last file with the picked status may have been mended.
  const filter = filters.some(({ id }) => id === picked) ? picked : 'all';
  const [showsAll, setShowsAll] = useState(false);
  const [focused, setFocused] = useState<Cell>([0, 0]);
  const [pointed, setPointed] = useState<Cell>();
  const matching = sorted(files, sortedBy).filter(
    (file) => passes(file, filter) && file.label.toLowerCase().includes(text.toLowerCase()),
  );
  const failures = files.filter(({ isFailure }) => isFailure).length;
  const rows = showsAll ? matching : matching.slice(0, FIRST_ROWS);
  const hasLater = files.some(({ later }) => later > 0);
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

  const classOf = (index: number): string => {
    const { isShown, applies } = harnesses[index] ?? {};
    return `${isShown ? 'shown' : 'other'} ${applies ? 'applies' : 'idle'}`;
  };
  const heading = (column: number, title: string, classes?: string): JSX.Element => (
    <th
      scope="col"
      class={classes}
      aria-sort={column !== sortedBy ? undefined : column === 0 ? 'ascending' : 'descending'}
    >
      <button
        title={t('Sort by this column')}
        onClick={() => sortBy(column === sortedBy ? undefined : column)}
      >
        {title}
        {column === sortedBy && <Icon name="arrow-small-down" />}
      </button>
    </th>
  );

  return (
    <div class={harnesses.length > MOST_WIDE_COLUMNS ? 'matrix crowded' : 'matrix'}>
      <div class="matrix-head">
        <p class="verdict" role="status">
          <Icon name={failures > 0 ? 'warning' : files.length > 0 ? 'check' : 'info'} />{' '}
          {files.length > 0
            ? t('Failures: {0} of {1} files', failures, files.length)
            : t('{0} has no instruction file and no skill yet.', project)}
        </p>
        <ProjectName name={project} />
      </div>
      {published && <Published {...published} />}
      <div class="matrix-filters">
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
      <table>
        <caption>
          {folder === undefined
            ? t('Whether each file reaches the model, and its tokens in every request')
            : t(
                'Whether each file reaches the model from its own folder, and its tokens in {0}',
                folder,
              )}
        </caption>
        <thead>
          <tr>
            {heading(0, t('File'))}
            {harnesses.map(({ title }, index) => heading(index + 1, title, classOf(index)))}
            {hasLater && heading(harnesses.length + 1, t('Sent later'), 'later')}
          </tr>
        </thead>
        <tbody onKeyDown={move}>
          {rows.map((each, row) => (
            <tr key={each.path} class={each.isFailure ? 'failure' : undefined}>
              <th scope="row">
                <button
                  {...cell(row, 0)}
                  class="file"
                  onClick={() => post({ type: 'open', place: topOf(each.path) })}
                >
                  <FileName {...each} />
                </button>
              </th>
              {each.reach.map((reach, index) => (
                <td class={classOf(index)}>
                  <button
                    {...cell(row, index + 1)}
                    title={reach.statusLabel}
                    aria-describedby="matrix-detail"
                    onClick={() => post({ type: 'open', place: reach.cause.place })}
                  >
                    <span
                      role="img"
                      aria-label={t('{0} in {1}: {2}', each.label, reach.title, reach.statusLabel)}
                    >
                      <StatusIcon {...reach} />
                    </span>
                    <span class="figure">{figure(each.tokens[index])}</span>
                  </button>
                </td>
              ))}
              {hasLater && <td class="later">{figure(each.later)}</td>}
            </tr>
          ))}
        </tbody>
        <tfoot>
          {totals.map(({ label, tokens }) => (
            <tr>
              <th scope="row">{label}</th>
              {tokens.map((total, index) => (
                <td class={classOf(index)}>
                  <span>{count(total)}</span>
                </td>
              ))}
              {hasLater && <td />}
            </tr>
          ))}
        </tfoot>
      </table>
      {rows.length === 0 && files.length > 0 && (
        <p class="empty">{t('No file matches the filter.')}</p>
      )}
      {rows.length < matching.length && (
        <button class="link more" onClick={() => setShowsAll(true)}>
          {t('Show {0} more', matching.length - rows.length)}
        </button>
      )}
      <Detail file={file} index={(pointed?.[1] ?? 0) - 1} />
    </div>
  );
}

function figure(tokens = 0): string {
  return tokens > 0 ? count(tokens) : '';
}

function FileName(file: MatrixRow): JSX.Element {
  const { name, folder, summary, status, isFailure, competesWith } = file;
  return (
    <>
      <span>{name}</span> <span class="muted">{folder}</span>
      {(isFailure || status === 'not-modelled') && <span class="summary">{summary}</span>}
      {competesWith && (
        <span class="summary competing">
          <Icon name="git-compare" /> {t('competes with {0}', competesWith)}
        </span>
      )}
    </>
  );
}

function Detail({ file, index }: { file?: MatrixRow; index: number }): JSX.Element {
  const reach = file?.reach[index];
  return (
    <div id="matrix-detail" class="matrix-detail">
      {file && reach ? (
        <>
          <p class="matrix-detail-head">
            <strong>{reach.title}</strong>
            <span>{file.label}</span>
            <Badge {...reach} />
            <Size bytes={reach.sentBytes} tokens={file.tokens[index]} />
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
