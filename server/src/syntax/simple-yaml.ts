// Nearly all frontmatter is one-line values, lists of them and plain blocks of text. Reading those
// here takes a tenth of the library's time. At the first doubt, the library gets the whole text.
import type { Range } from '../files/source-file';
import type { DataNode, Field, MapNode, ScalarNode } from './data';

const LONGEST = 16_384;
const DEEPEST_INDENT = 16;
const UNUSUAL = /[^\n\r -~\xa1-\u2027\u202a-\ufefe\uff00-\ufffd]|\r(?!\n)/;
const KEY = /^([A-Za-z_][\w-]{0,200}):(?: +|$)/;
const NOT_PLAIN = /^[-?:,[\]{}#&*!|>'"%@`]|: |:$| #/;
const MAY_BE_TYPED = /^(?:[-+.\d][\w.+-]*|~|null|true|false)$/i;

/** A line's text lies between its indentation and its trailing spaces. */
interface Line extends Range {
  readonly indent: number;
  readonly text: string;
  readonly hasTrailingSpace: boolean;
}

/** The same tree as the library's, or nothing. A property test holds the two equal. */
export function readSimpleYaml(source: string, offset: number): MapNode | undefined {
  if (source.length > LONGEST || UNUSUAL.test(source) || !source.endsWith('\n')) return undefined;
  const reader = new Reader(linesOf(source, offset));
  const root = reader.map(0);
  return reader.peek() ? undefined : root;
}

function linesOf(source: string, offset: number): Line[] {
  const lines: Line[] = [];
  for (let from = 0, next; (next = source.indexOf('\n', from)) >= 0; from = next + 1) {
    const lineEnd = source[next - 1] === '\r' ? next - 1 : next;
    let [start, end] = [from, lineEnd];
    while (source[start] === ' ') start++;
    while (end > start && source[end - 1] === ' ') end--;
    lines.push({
      start: offset + start,
      end: offset + end,
      indent: start - from,
      text: source.slice(start, end),
      hasTrailingSpace: end < lineEnd,
    });
  }
  return lines;
}

class Reader {
  private index = 0;

  constructor(private readonly lines: readonly Line[]) {}

  /** The next line that is not blank. */
  peek(): Line | undefined {
    while (this.lines[this.index]?.text === '') this.index++;
    return this.lines[this.index];
  }

  map(indent: number): MapNode | undefined {
    const fields: Field[] = [];
    const names = new Set<string>();
    for (let line; (line = this.peek())?.indent === indent && line;) {
      const [head, name = ''] = KEY.exec(line.text) ?? [];
      if (!head || names.has(name)) return undefined;
      this.index++;
      const value = this.value(line.text.slice(head.length), line.start + head.length, indent);
      if (!value) return undefined;
      names.add(name);
      fields.push({ name, key: { start: line.start, end: line.start + name.length }, value });
    }
    const [first, last] = [fields[0], fields.at(-1)];
    return first && last && { kind: 'map', fields, start: first.key.start, end: last.value.end };
  }

  private value(text: string, start: number, indent: number): DataNode | undefined {
    if (/^[|>]-?$/.test(text)) return this.block(text, start, indent);
    if (text) return text[0] === '[' ? flowList(text, start) : scalar(text, start);
    const next = this.peek();
    if (!next || next.indent < indent || next.indent > DEEPEST_INDENT) return undefined;
    if (next.text.startsWith('- ')) return this.list(next);
    return next.indent > indent ? this.map(next.indent) : undefined;
  }

  private list({ start, indent }: Line): DataNode | undefined {
    const items: DataNode[] = [];
    for (let line; (line = this.peek())?.indent === indent && line?.text.startsWith('- ');) {
      const item = scalar(line.text.slice(2), line.start + 2);
      if (!item) return undefined;
      items.push(item);
      this.index++;
    }
    return { kind: 'list', items, start, end: items.at(-1)?.end ?? start };
  }

  /** Only lines of one indentation, with no blank one before or between them. */
  private block(header: string, start: number, outer: number): ScalarNode | undefined {
    const indent = this.lines[this.index]?.indent ?? 0;
    const lines: Line[] = [];
    for (let line; (line = this.lines[this.index]) && line.indent > outer; this.index++) {
      if (line.indent !== indent || !line.text || line.hasTrailingSpace) return undefined;
      lines.push(line);
    }
    const end = lines.at(-1)?.end;
    const blanks = this.index;
    this.peek();
    const hasSpaces = this.lines.slice(blanks, this.index).some((line) => line.indent > 0);
    if (end === undefined || hasSpaces || lines.some(({ text }) => /\s$/.test(text)))
      return undefined;
    const style = header[0] === '|' ? 'literal' : 'folded';
    const joined = lines.map(({ text }) => text).join(style === 'literal' ? '\n' : ' ');
    const value = header.endsWith('-') ? joined : `${joined}\n`;
    return { kind: 'scalar', value, typed: value, style, start, end };
  }
}

function scalar(text: string, start: number): ScalarNode | undefined {
  const end = start + text.length;
  if (text[0] === '"' || text[0] === "'") {
    const isDouble = text[0] === '"';
    if (!(isDouble ? /^"(?:[^"\\]|\\["\\n])*"$/ : /^'(?:[^']|'')*'$/).test(text)) return undefined;
    const value = isDouble ? (JSON.parse(text) as string) : text.slice(1, -1).replaceAll("''", "'");
    return {
      kind: 'scalar',
      value,
      typed: value,
      style: isDouble ? 'double' : 'single',
      start,
      end,
    };
  }
  if (!text || NOT_PLAIN.test(text) || text.trim() !== text) return undefined;
  const value = MAY_BE_TYPED.test(text) ? typedValue(text) : text;
  return value === undefined
    ? undefined
    : { kind: 'scalar', value, typed: text, style: 'plain', start, end };
}

function typedValue(text: string): ScalarNode['value'] | undefined {
  if (text === 'true' || text === 'false') return text === 'true';
  if (/^\d{1,9}(?:\.\d{1,9})?$/.test(text)) return Number(text);
  return /^\d+([.-])\d+\1\d+$/.test(text) ? text : undefined;
}

function flowList(text: string, start: number): DataNode | undefined {
  if (!/^\[[^[\]{}]*\]$/.test(text)) return undefined;
  const items: DataNode[] = [];
  let from = start + 1;
  for (const piece of text === '[]' ? [] : text.slice(1, -1).split(',')) {
    const gap = piece[0] === ' ' ? 1 : 0;
    const item = scalar(piece.slice(gap), from + gap);
    if (!item) return undefined;
    items.push(item);
    from += piece.length + 1;
  }
  return { kind: 'list', items, start, end: start + text.length };
}
