// Costs as bars, for a terminal.
import { TOKEN_ENCODING, type Size } from '../features/shared/tokens';
import { sentences, t } from '../i18n';
import { inert, padded, paint, paragraph, print, widest } from './terminal';

const BAR_CELLS = 20;

export interface CostRow extends Size {
  readonly name: string;
}

export interface CostSection {
  readonly title: string;
  readonly total?: string;
  readonly notes?: readonly string[];
  readonly rows: readonly CostRow[];
}

/** The first section of each block heads it. */
export function printCosts(blocks: readonly CostSection[][], assumption?: string): void {
  const note = sentences(t('Tokens are estimated with {0}.', TOKEN_ENCODING), assumption);
  print(`${[...blocks.map(blockOf), paint('dim', note)].join('\n\n')}\n`);
}

export function laterSection(rows: readonly CostRow[]): CostSection[] {
  return rows.length > 0 ? [{ title: t('Later, on demand'), rows }] : [];
}

function blockOf(sections: readonly CostSection[]): string {
  const width = widest(sections.flatMap(({ rows }) => rows.map(({ name }) => inert(name))));
  const linesOf = (rows: readonly CostRow[]): string[] => {
    const largest = Math.max(1, ...rows.map(({ bytes }) => bytes));
    return rows.map(({ name, bytes, tokens }) => {
      const bar = padded('█'.repeat(Math.ceil((BAR_CELLS * bytes) / largest)), BAR_CELLS);
      const size = t('{0} bytes · ~{1} tokens', bytes, tokens);
      return `  ${padded(inert(name), width)}  ${paint('blue', bar)}  ${size}`;
    });
  };
  return sections
    .flatMap(({ title, total, notes = [], rows }, index) => [
      (index > 0 ? '  ' : '') + paint('bold', inert(title)) + (total ? `  ${total}` : ''),
      ...notes.map((note) => paint('dim', paragraph(note))),
      ...linesOf(rows),
    ])
    .join('\n');
}
