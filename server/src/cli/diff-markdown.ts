// A report for a pull request. Nothing that a user wrote may act as Markdown or HTML in it.
import { fenceFor } from '../features/shared/fence';
import type { ReportRow, ReportSection, ReportView } from '../protocol';
import { t } from '../i18n';
import { inert } from './terminal';

/** GitHub refuses a job summary over 1 MiB, and a comment over 65,536 characters. */
const MOST_ROWS = 100;
const ROOM_FOR_PATCHES = 30_000;

function text(words: string): string {
  // The word joiner keeps GitHub from making a mention or a link of what is left.
  return inert(words)
    .replace(/[\\`*_[\]|~!$#]/g, '\\$&')
    .replace(/[&<>]/g, (sign) => `&#${sign.charCodeAt(0)};`)
    .replace(/@|:(?=\/\/)|\bwww(?=\.)/gi, '$&&#8288;');
}

/** A code span cannot safely hold what ends a table's cell, nor be trusted with a tag. */
function code(words: string): string {
  return /[`|\\<>]|^\s*$/.test(words) ? text(words) : `\`${inert(words)}\``;
}

/** A message, with what stands between backticks set as code. */
function sentence(message: string): string {
  return message
    .split(/(?<!`)`([^`]+)`(?!`)/)
    .map((piece, index) => (index % 2 ? code(piece) : text(piece)))
    .join('');
}

function tableRow({ tone, label, name, amount = '', note = '' }: ReportRow): string {
  const cells = [tone === 'bad' ? `**${label}**` : label, code(name), amount, sentence(note)];
  return `| ${cells.join(' | ')} |`;
}

function sectionBlocks({ title, rows, notes }: ReportSection, room: { left: number }): string[] {
  const shown = rows.slice(0, MOST_ROWS);
  const table = [
    `| ${[t('Change'), t('Part'), t('Size'), t('Notes')].join(' | ')} |`,
    '| --- | --- | --- | --- |',
    ...shown.map(tableRow),
  ];
  const patches = shown.flatMap(({ name, patch }) => {
    const lines = patch?.map(inert).join('\n');
    if (!lines || lines.length > room.left) return [];
    room.left -= lines.length;
    const fence = fenceFor(lines);
    return [code(name), `${fence}diff\n${lines}\n${fence}`];
  });
  const summary = `<details><summary>${t('The text that changed')}</summary>`;
  return [
    `### ${text(title)}`,
    table.join('\n'),
    ...(rows.length > shown.length ? [t('Changes not shown: {0}.', rows.length - MOST_ROWS)] : []),
    ...notes.map(text),
    ...(patches.length > 0 ? [summary, ...patches, '</details>'] : []),
  ];
}

export function reportMarkdown(view: ReportView): string {
  const room = { left: ROOM_FOR_PATCHES };
  const blocks = [
    `## ${text(view.title)}`,
    `**${text(view.summary)}**`,
    ...view.sections.flatMap((section) => sectionBlocks(section, room)),
    ...view.facts.map(text),
  ];
  return `${blocks.join('\n\n')}\n`;
}
