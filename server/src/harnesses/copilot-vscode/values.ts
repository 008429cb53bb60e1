// One value of the frontmatter, which may go on over several lines.
import type { Range } from '../../files/source-file';
import type { DataNode, ScalarNode, ScalarStyle } from '../../syntax/data';

export interface Line {
  /** Without its indentation and its ending. */
  readonly text: string;
  readonly indentation: string;
  readonly indent: number;
  /** Where `text` stands in the file. */
  readonly start: number;
}

export interface Value {
  readonly node: DataNode;
  /** The index of its last line. */
  readonly last: number;
  /** Whether more than a comment follows it there. */
  readonly hasRest: boolean;
}

const BLOCK = /^([|>])([1-9+-]*)[ \t]*(?:#|$)/;
const FLOW_TOKEN = /"(?:[^"\\]|\\.)*"?|'(?:[^']|'')*'?|#.*|[[\]{}]|[^\s,[\]{}][^,[\]{}]*/g;
const ESCAPE = /\\(?:x([\da-fA-F]{2})|u([\da-fA-F]{4})|U(00(?:0[\da-fA-F]|10)[\da-fA-F]{4})|(.))/g;
const ESCAPED: Readonly<Record<string, string>> = {
  n: '\n',
  t: '\t',
  r: '\r',
  '"': '"',
  '\\': '\\',
  '/': '/',
  ' ': ' ',
};

export function linesOf(text: string, { start, end }: Range): Line[] {
  const lines = text.slice(start, end).matchAll(/(?!$)([ \t]*)([^\r\n]*)(?:\r\n?|\n|$)/g);
  return Array.from(lines, ({ 1: indentation = '', 2: rest = '', index }) => ({
    text: rest,
    indentation,
    indent: indentation.length,
    start: start + index + indentation.length,
  }));
}

/** The value that starts at a column of a line. The lines that go on with it lie deeper than `parent`. */
export function readValue(
  lines: readonly Line[],
  index: number,
  column: number,
  parent: number,
): Value {
  const { text = '', start = 0 } = lines[index] ?? {};
  const first = { text: text.slice(column), start: start + column };
  const place = { lines, index, first, parent };
  if (/^["']/.test(first.text)) return quoted(place);
  if (/^[[{]/.test(first.text)) return bracketed(place);
  return BLOCK.test(first.text) ? block(place) : plain(place);
}

interface Place {
  readonly lines: readonly Line[];
  readonly index: number;
  readonly first: Pick<Line, 'text' | 'start'>;
  readonly parent: number;
}

function scalar(typed: string, style: ScalarStyle, start: number, end: number): ScalarNode {
  return { kind: 'scalar', value: typed, typed, style, start, end };
}

/** One line break becomes a space, and each blank line a line break. */
function folded(lines: readonly string[]): string {
  return lines.join('\n').replace(/\n(\n*)/g, (_, blanks: string) => blanks || ' ');
}

function isMore(rest: string): boolean {
  return /^[^#]/.test(rest.trimStart());
}

function plain({ lines, index, first, parent }: Place): Value {
  const withoutComment = (text: string): string =>
    text.split(/(?:^|[ \t])#/, 1)[0]?.trimEnd() ?? '';
  const pieces = [withoutComment(first.text)];
  let [last, end] = [index, first.start + withoutComment(first.text).length];
  if (/^-(?:[ \t]|$)/.test(first.text))
    return { node: { kind: 'list', items: [], start: first.start, end }, last, hasRest: false };
  let goesOn = !!pieces[0] && pieces[0] === first.text.trimEnd();
  for (let next = index + 1, line; goesOn && (line = lines[next]); next++) {
    if (!line.text) continue;
    const piece = withoutComment(line.text);
    if (line.indent <= parent || /^(?:[[{]|$)/.test(piece) || /:(?:[ \t]|$)/.test(piece)) break;
    pieces.push('\n'.repeat(next - last - 1) + piece);
    [last, end, goesOn] = [next, line.start + piece.length, piece === line.text.trimEnd()];
  }
  return { node: scalar(folded(pieces), 'plain', first.start, end), last, hasRest: false };
}

/** Unclosed, it takes all the rest of the frontmatter. */
function quoted({ lines, index, first }: Place): Value {
  const quote = first.text.charAt(0);
  const inside = quote === '"' ? /^(?:[^"\\]+|\\.?)*/ : /^(?:[^']+|'')*/;
  const pieces: string[] = [];
  let [last, rest, end] = [index, '', first.start];
  for (
    let line: Place['first'] | undefined = { text: first.text.slice(1), start: first.start + 1 };
    line;
    line = lines[++last]
  ) {
    const piece = inside.exec(line.text)?.[0] ?? '';
    rest = line.text.slice(piece.length);
    pieces.push(rest ? piece : piece.trimEnd());
    end = line.start + piece.length + (rest ? 1 : 0);
    if (rest) break;
  }
  const node = scalar(
    unquoted(quote, rest ? pieces : [...pieces, '']),
    quote === '"' ? 'double' : 'single',
    first.start,
    end,
  );
  return { node, last, hasRest: isMore(rest.slice(1)) };
}

function unquoted(quote: string, lines: readonly string[]): string {
  if (quote === "'") return folded(lines).replaceAll("''", "'");
  const joined = lines.join('\n').replace(/\\[^]/g, (pair) => (pair === '\\\n' ? '' : pair));
  return folded([joined]).replace(
    ESCAPE,
    (all, x?: string, u?: string, wide?: string, sign = '') => {
      const code = x ?? u ?? wide;
      return code ? String.fromCodePoint(parseInt(code, 16)) : (ESCAPED[sign] ?? all);
    },
  );
}

/** Of a map, and of a list in the list, only the end matters. */
function bracketed({ lines, index, first }: Place): Value {
  const items: DataNode[] = [];
  let [last, depth, end] = [index, 0, first.start];
  const value = (rest: string): Value => {
    const range = { start: first.start, end };
    const node: DataNode = first.text.startsWith('[')
      ? { kind: 'list', items, ...range }
      : { kind: 'map', fields: [], ...range };
    return { node, last, hasRest: isMore(rest) };
  };
  for (let line: Place['first'] | undefined = first; line; line = lines[++last]) {
    for (const { 0: token, index: at } of line.text.matchAll(FLOW_TOKEN)) {
      end = line.start + at + token.length;
      depth += Number(/^[[{]/.test(token)) - Number(/^[\]}]/.test(token));
      if (depth === 0) return value(line.text.slice(at + 1));
      if (depth > 1 || /^[#[\]{}]/.test(token)) continue;
      const item = { text: token, start: line.start + at, indentation: '', indent: 0 };
      items.push(readValue([item], 0, 0, 0).node);
    }
  }
  return value('');
}

function block({ lines, index, first, parent }: Place): Value {
  const [, sign, flags = ''] = BLOCK.exec(first.text) ?? [];
  const given = /\d/.exec(flags)?.[0];
  let depth = given ? parent + Number(given) : undefined;
  const kept: string[] = [];
  let [last, end] = [index, first.start + first.text.length];
  for (let line; (line = lines[last + 1]); last++) {
    const whole = line.indentation + line.text;
    const spaces = whole.search(/[^ ]/);
    if (spaces >= 0) {
      depth ??= Math.max(spaces, parent + 1);
      if (spaces < depth) break;
      end = line.start + line.text.length;
    }
    kept.push(depth === undefined ? '' : whole.slice(depth));
  }
  const count = kept.findLastIndex(Boolean) + 1;
  const literal = kept.slice(0, count).join('\n');
  // A line that is indented further keeps the line breaks around it.
  const text =
    sign === '|'
      ? literal
      : literal.replace(
          /^([^ \t\n].*)\n(\n*)(?=[^ \t\n])/gm,
          (_, line: string, blanks: string) => line + (blanks || ' '),
        );
  const endings = flags.includes('-')
    ? 0
    : Math.min(count, 1) + (flags.includes('+') ? kept.length - count : 0);
  const node = scalar(
    text + '\n'.repeat(endings),
    sign === '|' ? 'literal' : 'folded',
    first.start,
    end,
  );
  return { node, last, hasRest: false };
}
