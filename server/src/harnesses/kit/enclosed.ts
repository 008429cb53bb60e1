import type { Range } from '../../files/source-file';

/** The stretches from each `open` through the next `close`, and the gaps around them. */
export function enclosedBy(
  text: string,
  open: string,
  close: string,
): { blocks: Range[]; gaps: Range[] } {
  const blocks: Range[] = [];
  const gaps: Range[] = [];
  let from = 0;
  for (let start; (start = text.indexOf(open, from)) >= 0;) {
    const end = text.indexOf(close, start + open.length);
    if (end < 0) break;
    gaps.push({ start: from, end: start });
    from = end + close.length;
    blocks.push({ start, end: from });
  }
  return { blocks, gaps: [...gaps, { start: from, end: text.length }] };
}
