// A report for a pull request. Nothing that a user wrote may act as Markdown or HTML in it.
import { fenceFor } from '../features/shared/fence';
import type { ReportRow, ReportSection, ReportView } from '../protocol';
import { t } from '../i18n';
import { inert } from './terminal';

/** GitHub refuses a job summary over 1 MiB, and a comment over 65,536 characters. */
const MOST_ROWS = 100;
const LONGEST_COMMENT = 65_536;
const GAP = '\n\n';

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

function patchBlock({ name, patch }: ReportRow): string[] {
  if (!patch) return [];
  const lines = patch.map(inert).join('\n');
  const fence = fenceFor(lines);
  return [`${code(name)}\n\n${fence}diff\n${lines}\n${fence}`];
}

function sectionBlocks(
  { title, rows, notes }: ReportSection,
  fits: (patch: string) => boolean,
): string[] {
  const shown = rows.slice(0, MOST_ROWS);
  const table = [
    `| ${[t('Change'), t('Part'), t('Size'), t('Notes')].join(' | ')} |`,
    '| --- | --- | --- | --- |',
    ...shown.map(tableRow),
  ];
  const all = shown.flatMap(patchBlock);
  const patches = all.filter(fits);
  const leftOut = all.length - patches.length;
  const summary = `<details><summary>${t('The text that changed')}</summary>`;
  return [
    `### ${text(title)}`,
    table.join('\n'),
    ...(rows.length > shown.length ? [t('Changes not shown: {0}.', rows.length - MOST_ROWS)] : []),
    ...(leftOut > 0
      ? [t('Patches not shown: {0}. `preamble diff --patch` prints them.', leftOut)]
      : []),
    ...notes.map(text),
    ...(all.length > 0 ? [summary, ...patches, '</details>'] : []),
  ];
}

/** The patches get the room that all else leaves in a comment. */
export function reportMarkdown(view: ReportView): string {
  const written = (fits: (patch: string) => boolean): string => {
    const blocks = [
      `## ${text(view.title)}`,
      `**${text(view.summary)}**`,
      ...view.sections.flatMap((section) => sectionBlocks(section, fits)),
      ...view.facts.map(text),
    ];
    return `${blocks.join(GAP)}\n`;
  };
  let room = LONGEST_COMMENT - written(() => false).length;
  return written(({ length }) => {
    if (length + GAP.length > room) return false;
    room -= length + GAP.length;
    return true;
  });
}
