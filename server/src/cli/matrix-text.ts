// `why` without a path: every agent file against every harness, for a terminal.
import type { Project, Reach } from '../engine';
import type { FileReach } from '../features/reach';
import { isLoss, isPublished, publishedOf, type Published } from '../features/reach/published';
import { listOf, t } from '../i18n';
import { sum } from '../lists';
import { isVerified } from '../model/release';
import type { Tally } from '../protocol';
import { placeOf } from './places';
import { startOf, STATUS_STYLES, statusName } from './reach-text';
import {
  inert,
  padded,
  paint,
  paragraph,
  terminalWidth,
  widest,
  widthOf,
  type Style,
} from './terminal';

type Cell = [Style, string];

const UNSEEN = '·';
const LEAST_PATH_WIDTH = 24;
const MOST_PUBLISHED_ROWS = 12;

export function matrixText(
  project: Project,
  all: readonly FileReach[],
  cwd: string,
  isFolded: boolean,
): string {
  const narrowed = all.map((row) => ({
    ...row,
    harnesses: row.harnesses.filter(({ applies }) => applies || !isFolded),
  }));
  const published = publishedOf(narrowed);
  // A publisher's answer fits on one screen: of many skills, only some that lose anything get a row.
  const skills = narrowed.filter(isPublished);
  const isLong = isFolded && skills.length > MOST_PUBLISHED_ROWS;
  const losing = skills.filter(({ harnesses }) => harnesses.some(isLoss));
  const hidden = new Set(isLong ? skills : []);
  for (const row of losing.slice(0, MOST_PUBLISHED_ROWS)) hidden.delete(row);
  const rows = narrowed.filter((row) => !hidden.has(row));
  const table = published && rows.length === 0 ? '' : tableOf(project, rows, cwd);
  const more =
    isFolded && all.length > 0
      ? `${paint('dim', t('`--all` shows every file and harness.'))}\n`
      : '';
  return (published ? `${summaryOf(project, published)}\n\n` : '') + table + more;
}

function summaryOf({ files }: Project, { skills, tallies, faults }: Published): string {
  const width = widest(tallies.map(({ title }) => title));
  const styleOf = ({ whole, lost }: Tally): Style =>
    whole === skills ? 'green' : lost > 0 ? 'red' : 'yellow';
  return [
    paint('bold', t('{0} skills, as installed', skills)),
    ...tallies.map((each) => `  ${padded(each.title, width)}  ${paint(styleOf(each), each.text)}`),
    ...(faults.length > 0 ? ['', paint('bold', t('Fix first'))] : []),
    ...faults.map(
      ({ extent, reason, at }, index) =>
        `${index + 1} ${extent}  ${paint('cyan', inert(`→ ${placeOf(files, at)}`))}\n${paragraph(reason)}`,
    ),
  ].join('\n');
}

function tableOf(project: Project, rows: readonly FileReach[], cwd: string): string {
  const columns = rows[0]?.harnesses;
  if (!columns) return `${t('No instruction files or skills were found.')}\n`;
  const cellOf = ({ status }: Reach): string => (status === 'unseen' ? UNSEEN : statusName(status));
  const titles = columns.map(
    ({ harness, release }) => harness.title + (isVerified(release) ? '' : '*'),
  );
  const widths = titles.map((title, index) =>
    widest([
      title,
      ...rows.flatMap(({ harnesses }) => harnesses.slice(index, index + 1).map(cellOf)),
    ]),
  );
  const nameOf = ({ path }: FileReach): string => inert(project.display(path));
  // In a terminal, a path that would push its cells off the line stands on a line of its own.
  const cellsWidth = sum(widths.map((width) => width + 2));
  const room = process.stdout.isTTY
    ? Math.max(LEAST_PATH_WIDTH, terminalWidth() - cellsWidth)
    : Infinity;
  const nameWidth = widest(rows.map(nameOf).filter((name) => widthOf(name) <= room));
  const lineOf = (name: string, cells: readonly Cell[]): string => {
    const lead =
      widthOf(name) > nameWidth ? `${name}\n${padded('', nameWidth)}` : padded(name, nameWidth);
    const painted = cells.map(([style, text], index) =>
      paint(style, index === cells.length - 1 ? text : padded(text, widths[index] ?? 0)),
    );
    return [lead, ...painted].join('  ');
  };
  const applying = project.harnesses.filter((each) =>
    columns.some(({ harness }) => harness === each),
  );
  const [used = [], assumed = []] = [true, false].map((isUsed) =>
    applying
      .filter((harness) => project.harnessesInUse.includes(harness) === isUsed)
      .map(({ title }) => title),
  );
  const notes = [
    startOf(project, cwd),
    used.length > 0 && t('Used in this project: {0}.', listOf(used)),
    assumed.length > 0 && t('Assumed: {0}. `preamble init` names the harnesses.', listOf(assumed)),
    `${UNSEEN} ${t('The harness does not look there.')}`,
    columns.some(({ release }) => !isVerified(release)) && `* ${t('not verified')}`,
    t('`preamble why FILE` gives the reasons.'),
  ].filter((note) => note !== false);
  const heading = titles.map((title, index): Cell => [
    columns[index]?.applies ? 'bold' : 'dim',
    title,
  ]);
  const lines = rows.map((row) => {
    const cells = row.harnesses.map((reach): Cell => [STATUS_STYLES[reach.status], cellOf(reach)]);
    const line = lineOf(nameOf(row), cells);
    if (row.owner?.status !== 'not-modelled') return line;
    return `${line}  ${paint('yellow', t('{0}: not modelled', row.owner.harness.title))}`;
  });
  const table = [lineOf('', heading), ...lines].join('\n');
  return `${table}\n\n${notes.map((note) => paint('dim', note)).join('\n')}\n`;
}
