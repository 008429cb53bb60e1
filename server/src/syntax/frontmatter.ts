import { perFile, type Range, type SourceFile } from '../files/source-file';

/** A way in which the block departs from `---`, YAML, `---`. Some harnesses mind, others don't. */
export interface DelimiterFault extends Range {
  /** `blank-before` and `delimiter-space` cover just the blanks. */
  readonly kind: 'blank-before' | 'text-before' | 'delimiter-space' | 'unclosed';
}

/** The block that the author meant as frontmatter, found more leniently than any harness does. */
export interface Frontmatter {
  /** The opening dashes. */
  readonly open: Range;
  readonly close?: Range;
  /** What lies between the delimiter lines. Unclosed, it ends at the first blank line. */
  readonly yaml: Range;
  readonly bodyStart: number;
  readonly faults: readonly DelimiterFault[];
}

/** Frontmatter that starts later than this is taken for an example in the body. */
const MOST_LINES_BEFORE = 6;

export const frontmatterOf = perFile(({ text }): Frontmatter | undefined => {
  const open = nextDelimiter(text, 0);
  if (!open) return undefined;
  const before = text.slice(0, open.start);
  const isBlankBefore = before.trim() === '';
  if (!isBlankBefore && !isMisplacedBlock(before, text.slice(open.next, open.next + 64))) {
    return undefined;
  }
  const close = nextDelimiter(text, open.next, { indented: false });
  const faults: DelimiterFault[] = [];
  if (before) {
    faults.push({
      kind: isBlankBefore ? 'blank-before' : 'text-before',
      start: 0,
      end: open.start,
    });
  }
  for (const line of close ? [open, close] : [open]) {
    if (line.lineEnd > line.end) {
      faults.push({ kind: 'delimiter-space', start: line.end, end: line.lineEnd });
    }
  }
  if (!close) faults.push({ kind: 'unclosed', start: open.start, end: open.end });
  const yamlEnd = close?.start ?? firstBlankLine(text, open.next);
  return {
    open: { start: open.start, end: open.end },
    close: close && { start: close.start, end: close.end },
    yaml: { start: open.next, end: yamlEnd },
    bodyStart: close?.next ?? yamlEnd,
    faults,
  };
});

/** Such line ends hide the frontmatter, as the whole file is then one line. */
export function hasLoneCarriageReturns({ text }: SourceFile): boolean {
  return /^---\r(?!\n)/.test(text);
}

interface DelimiterLine extends Range {
  readonly lineEnd: number;
  readonly next: number;
}

function nextDelimiter(
  text: string,
  from: number,
  { indented } = { indented: true },
): DelimiterLine | undefined {
  const pattern = indented ? /(?<![^\n])([ \t]*)---([ \t]*)(?:\r?\n|\r?$)/g : CLOSING;
  pattern.lastIndex = from;
  const match = pattern.exec(text);
  if (!match) return undefined;
  const start = match.index + (match[1]?.length ?? 0);
  const end = start + 3;
  return { start, end, lineEnd: end + (match[2]?.length ?? 0), next: pattern.lastIndex };
}

const CLOSING = /(?<![^\n])()---([ \t]*)(?:\r?\n|\r?$)/g;

function isMisplacedBlock(before: string, after: string): boolean {
  const lines = before.split('\n', MOST_LINES_BEFORE + 2);
  if (lines.length > MOST_LINES_BEFORE + 1 || before.includes('```')) return false;
  return /^(?:name|description)[ \t]*[:：]/i.test(after);
}

function firstBlankLine(text: string, from: number): number {
  const blank = /\n\r?\n/g;
  blank.lastIndex = from;
  const match = blank.exec(text);
  return match ? match.index + 1 : text.length;
}
