// Parsing Markdown is the dearest step of a check, and most of a file is prose at a glance.
import { lastAtOrBefore, perFile, type SourceFile } from '../files/source-file';
import { bodyStartOf, markdownOf } from './markdown';

const OPENER = /^( {0,8})(`{3,})[^`]*$/;
const FENCE_MARK = /```|~~~/;
const MAY_BE_INDENTED_CODE = /^[ >*+\-\d.)]{0,80}?(?: {4}|\t)|^[ >*+\-\d.)]{80}|^[ >]*$/;
const MAY_PAIR_OTHERWISE = /``|\\`/;

/** Whether the offset lies in a fence, an indented block or a code span. */
export function isInCode(file: SourceFile, offset: number): boolean {
  const head = plainHeadOf(file, offset);
  const isPlain = head !== undefined && hasPairedTicks(head) && file.text[offset] !== '`';
  return !isPlain && !!markdownOf(file).codeAt(offset);
}

/** The same, but that a code span does not count. */
export function isInFence(file: SourceFile, offset: number): boolean {
  if (plainHeadOf(file, offset) !== undefined) return false;
  const kind = markdownOf(file).codeAt(offset)?.kind;
  return kind === 'fence' || kind === 'indented';
}

/** The line up to and with the offset, if it is plain. */
function plainHeadOf(file: SourceFile, offset: number): string | undefined {
  const starts = plainLinesOf(file);
  const start = starts[lastAtOrBefore(starts, offset, (each) => each)];
  const head = start === undefined ? undefined : file.text.slice(start, offset + 1);
  return head?.includes('\n') ? undefined : head;
}

/** The starts of the lines whose only code is spans of their own. It stops at the first doubt about a fence. */
const plainLinesOf = perFile((file): number[] => {
  const plain: number[] = [];
  if (/\r(?!\n)/.test(file.text)) return plain;
  let fence: { indent: string; closer: string } | undefined;
  let maySpanBeOpen = false;
  let next = bodyStartOf(file);
  for (const whole of file.text.slice(next).split('\n')) {
    const start = next;
    next += whole.length + 1;
    const line = whole.endsWith('\r') ? whole.slice(0, -1) : whole;
    if (line === '') {
      maySpanBeOpen = !!fence && fence.indent.length > 3;
    } else if (fence) {
      if (line === fence.closer) fence = undefined;
      else if (FENCE_MARK.test(line) || !line.startsWith(fence.indent)) break;
    } else if (FENCE_MARK.test(line)) {
      const [, indent = '', ticks] = OPENER.exec(line) ?? [];
      if (!ticks) break;
      fence = { indent, closer: indent + ticks };
      // Indented, it may be no fence but the rest of a paragraph.
      maySpanBeOpen = indent.length > 3;
    } else {
      maySpanBeOpen ||= MAY_PAIR_OTHERWISE.test(line) || !hasPairedTicks(line);
      if (!maySpanBeOpen && !MAY_BE_INDENTED_CODE.test(line)) plain.push(start);
    }
  }
  return plain;
});

function hasPairedTicks(text: string): boolean {
  return !text.includes('`') || text.split('`').length % 2 === 1;
}
