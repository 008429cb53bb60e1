// The answers of `why`, for a terminal.
import type { Project } from '../engine/project';
import { answersOf, type FileReach } from '../features/reach';
import type { Reach } from '../features/reach/verdict';
import { listOf, t } from '../i18n';
import type { Status } from '../model/assembly';
import { KINDS } from '../model/kinds';
import { caveatOf, isVerified } from '../model/release';
import { inert, padded, paint, paragraph, terminalWidth, widthOf, type Style } from './terminal';
import { fromHere, placeOf } from './workspace';

const UNSEEN = '·';
const LEAST_PATH_WIDTH = 24;

function lookOf(status: Status): { name: string; style: Style } {
  const looks: Record<Status, [string, Style]> = {
    loaded: [t('loaded'), 'green'],
    truncated: [t('truncated'), 'yellow'],
    omitted: [t('omitted'), 'red'],
    overridden: [t('overridden'), 'yellow'],
    duplicate: [t('duplicate'), 'dim'],
    dropped: [t('dropped'), 'red'],
    disabled: [t('disabled'), 'dim'],
    'on-demand': [t('on-demand'), 'cyan'],
    unseen: [t('unseen'), 'dim'],
    'not-modelled': [t('not modelled'), 'yellow'],
  };
  const [name, style] = looks[status];
  return { name, style };
}

function widest(texts: readonly string[]): number {
  return texts.reduce((most, text) => Math.max(most, widthOf(text)), 0);
}

export function startOf(project: Project, cwd: string): string {
  return cwd === project.root
    ? t("For an agent started at the project's root.")
    : t('For an agent started in {0}.', inert(project.display(cwd)));
}

export function whyText(project: Project, file: FileReach): string {
  const { path, kind } = file;
  const harnesses = answersOf(file);
  const titleWidth = widest(harnesses.map(({ harness }) => harness.title));
  const statusWidth = widest(harnesses.map(({ status }) => lookOf(status).name));
  const blockOf = (reach: Reach): string => {
    const { harness, status, bytes, sentBytes, applies } = reach;
    const { name, style } = lookOf(status);
    const size =
      kind && KINDS[kind].form === 'listed'
        ? t('{0} bytes in the catalog', sentBytes)
        : t('{0} of {1} bytes sent', sentBytes, bytes);
    const facts = [
      sentBytes > 0 && size,
      !applies && t('not used in this project'),
      caveatOf(reach.release, kind) ?? false,
    ].filter((fact) => fact !== false);
    const heading = [
      paint('bold', padded(harness.title, titleWidth)),
      paint(style, facts.length > 0 ? padded(name, statusWidth) : name),
      ...(facts.length > 0 ? [paint('dim', facts.join(' · '))] : []),
    ];
    const link =
      reach.responsible ?? (status !== 'loaded' && reach.cause.at.start > 0 && reach.cause);
    const place = link ? [paint('cyan', inert(`→ ${placeOf(project.files, link.at)}`))] : [];
    return [`${heading.join('  ')}\n${paragraph(reach.reason)}`, ...place].join('\n  ');
  };
  const start = paint('dim', startOf(project, harnesses[0]?.cwd ?? project.root));
  return `${paint('bold', inert(fromHere(path)))}\n${start}\n\n${harnesses.map(blockOf).join('\n')}\n`;
}

export function matrixText(project: Project, rows: readonly FileReach[], cwd: string): string {
  const columns = rows[0]?.harnesses;
  if (!columns) return `${t('No instruction files or skills were found.')}\n`;
  const cellOf = ({ status }: Reach): string =>
    status === 'unseen' ? UNSEEN : lookOf(status).name;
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
  const cellsWidth = widths.reduce((sum, width) => sum + width + 2, 0);
  const room = process.stdout.isTTY
    ? Math.max(LEAST_PATH_WIDTH, terminalWidth() - cellsWidth)
    : Infinity;
  const nameWidth = widest(rows.map(nameOf).filter((name) => widthOf(name) <= room));
  const lineOf = (name: string, cells: readonly [Style, string][]): string => {
    const lead =
      widthOf(name) > nameWidth ? `${name}\n${padded('', nameWidth)}` : padded(name, nameWidth);
    const painted = cells.map(([style, text], index) =>
      paint(style, index === cells.length - 1 ? text : padded(text, widths[index] ?? 0)),
    );
    return [lead, ...painted].join('  ');
  };
  const used = columns.filter(({ applies }) => applies).map(({ harness }) => harness.title);
  const notes = [
    startOf(project, cwd),
    used.length > 0 && t('Used in this project: {0}.', listOf(used)),
    `${UNSEEN} ${t('The harness does not look there.')}`,
    columns.some(({ release }) => !isVerified(release)) && `* ${t('not verified')}`,
    t('`preamble why FILE` gives the reasons.'),
  ].filter((note) => note !== false);
  const table = [
    lineOf(
      '',
      titles.map((title, index) => [columns[index]?.applies ? 'bold' : 'dim', title]),
    ),
    ...rows.map((row) =>
      lineOf(
        nameOf(row),
        row.harnesses.map((reach) => [lookOf(reach.status).style, cellOf(reach)]),
      ),
    ),
  ];
  return `${table.join('\n')}\n\n${notes.map((note) => paint('dim', note)).join('\n')}\n`;
}
