import type { ScalarNode } from '../syntax/data';
import type { SourceFile } from '../files/source-file';
import { MappedText } from './mapped-text';

const ESCAPE = /\\(?:x[\da-f]{2}|u[\da-f]{4}|U[\da-f]{8}|\r?\n[ \t]*|.)/iy;
const BLANKS = /[ \t\r\n]+/y;

/**
 * A YAML or JSON scalar's value, mapped to its source through quotes, escapes and folding.
 * `value` is for a reader that gets something else out of the same source.
 */
export function scalarText(file: SourceFile, node: ScalarNode, value = node.typed): MappedText {
  const { text } = file;
  let from = contentStart(text, node);
  if (text.startsWith(value, from) && node.end - from - value.length <= 1) {
    return MappedText.copying(value, file.at({ start: from, end: from + value.length }));
  }
  const pieces: MappedText[] = [];
  let at = 0;
  while (at < value.length && from < node.end) {
    const [sourceLength, valueLength] = nextStep(text, from, value, at, node);
    if (sourceLength === 0) break;
    const source = file.at({ start: from, end: Math.min(from + sourceLength, text.length) });
    const output = value.slice(at, at + valueLength);
    const isExact = output === text.slice(source.start, source.end);
    pieces.push(
      isExact ? MappedText.copying(output, source) : MappedText.standingFor(output, source),
    );
    from += sourceLength;
    at += valueLength;
  }
  const rest = file.at({ start: Math.min(from, node.end), end: node.end });
  return MappedText.join([...pieces, MappedText.standingFor(value.slice(at), rest)]);
}

function contentStart(text: string, { style, start, end }: ScalarNode): number {
  if (style === 'plain') return start;
  if (style === 'single' || style === 'double') return Math.min(start + 1, end);
  const headerEnd = text.indexOf('\n', start);
  return headerEnd < 0 ? end : Math.min(headerEnd + 1, end);
}

/** How many units of the source give how many of the value; none where the two part ways. */
function nextStep(
  text: string,
  from: number,
  value: string,
  at: number,
  { style, end }: ScalarNode,
): [source: number, value: number] {
  const special = style === 'double' ? '\\' : style === 'single' ? "'" : '';
  if (text[from] === special) {
    if (style === 'single') return [2, 1];
    const escape = matchAt(ESCAPE, text, from);
    const isWide = escape[1] === 'U' && (value.codePointAt(at) ?? 0) > 0xffff;
    return [escape.length, escape.includes('\n') ? 0 : isWide ? 2 : 1];
  }
  const blanks = matchAt(BLANKS, text, from);
  if (blanks) {
    const folded = matchAt(BLANKS, value, at);
    // Blanks that an escape gave belong to that escape.
    const beforeEscape = text[from + blanks.length] === special && !blanks.includes('\n');
    return [blanks.length, beforeEscape ? Math.min(blanks.length, folded.length) : folded.length];
  }
  let length = 0;
  for (; from + length < end; length++) {
    const unit = text.charAt(from + length);
    if (unit !== value[at + length] || unit === special || '\t\r\n'.includes(unit)) break;
    // One space between two words is never folded, and a step for each word would be slow.
    const next = text.charAt(from + length + 1);
    if (unit === ' ' && (next <= ' ' || next !== value[at + length + 1])) break;
  }
  return [length, length];
}

function matchAt(pattern: RegExp, text: string, index: number): string {
  pattern.lastIndex = index;
  return pattern.exec(text)?.[0] ?? '';
}
