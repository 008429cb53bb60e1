import type { ReportRow, ReportSection, ReportView, Tone } from '../protocol';
import { inert, padded, paint, widest, type Style } from './terminal';

const STYLES: Record<Tone, Style> = { good: 'green', bad: 'red', plain: 'cyan', quiet: 'dim' };
const LINE_STYLES: Record<string, Style> = { '+': 'green', '-': 'red' };
/** A longer name pushes only its own amount aside. */
const WIDEST_NAME = 48;

/** A report for a terminal. */
export function reportText(view: ReportView, { patches }: { patches: boolean }): string {
  const blocks = [
    [paint('bold', inert(view.title)), ...view.facts.map(inert)],
    ...view.sections.map((section) => sectionLines(section, patches)),
    [paint(STYLES[view.tone], inert(view.summary))],
  ];
  return `${blocks.map((lines) => lines.join('\n')).join('\n\n')}\n`;
}

function sectionLines({ title, rows, notes }: ReportSection, patches: boolean): string[] {
  const labelWidth = widest(rows.map(({ label }) => inert(label)));
  const nameWidth = Math.min(widest(rows.map(({ name }) => inert(name))), WIDEST_NAME);
  const indent = ' '.repeat(labelWidth + 4);
  const rowLines = ({ tone, label, name, amount, note, patch = [] }: ReportRow): string[] => [
    `  ${paint(STYLES[tone], padded(label, labelWidth))}  ${
      amount ? `${padded(inert(name), nameWidth)}  ${paint('dim', amount)}` : inert(name)
    }`,
    ...(note ? [indent + inert(note)] : []),
    ...(patches ? patch : []).map(
      (line) => indent + paint(LINE_STYLES[line.charAt(0)] ?? 'dim', inert(line)),
    ),
  ];
  return [
    paint('bold', inert(title)),
    ...rows.flatMap(rowLines),
    ...notes.map((note) => `  ${paint('dim', inert(note))}`),
  ];
}
