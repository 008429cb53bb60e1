import { TOKEN_ENCODING } from '../features/shared/tokens';
import { sentences, t } from '../i18n';
import type { CostRow, CostView } from '../protocol';
import { inert, padded, paint, paragraph, print, widest } from './terminal';

const BAR_CELLS = 20;

export function printCosts(views: readonly CostView[], assumption?: string): void {
  const note = sentences(t('Tokens are estimated with {0}.', TOKEN_ENCODING), assumption);
  print(`${[...views.map(blockOf), paint('dim', note)].join('\n\n')}\n`);
}

function blockOf({ title, total, notes, parts, later }: CostView): string {
  const width = widest([...parts, ...later].map(({ label }) => inert(label)));
  const linesOf = (rows: readonly CostRow[]): string[] =>
    rows.map(({ label, bytes, size }) => {
      const cells = Math.ceil((BAR_CELLS * bytes) / Math.max(1, ...rows.map((row) => row.bytes)));
      return `  ${padded(inert(label), width)}  ${paint('blue', padded('█'.repeat(cells), BAR_CELLS))}  ${size}`;
    });
  return [
    `${paint('bold', inert(title))}  ${total}`,
    ...notes.map((note) => paint('dim', paragraph(note))),
    ...linesOf(parts),
    ...(later.length > 0 ? [`  ${paint('bold', t('Later, on demand'))}`, ...linesOf(later)] : []),
  ].join('\n');
}
