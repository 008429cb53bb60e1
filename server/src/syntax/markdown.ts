import type MarkdownIt from 'markdown-it';
import { lastAtOrBefore, perFile, type Range, type SourceFile } from '../files/source-file';
import { markdownIt } from '../packages';
import { frontmatterOf } from './frontmatter';

export interface CodeRange extends Range {
  readonly kind: 'fence' | 'indented' | 'span';
}

export interface Heading extends Range {
  readonly level: number;
  readonly title: string;
}

/** The body of a Markdown file. Parsing costs time: look for a candidate before asking. */
export interface MarkdownDocument {
  /** In order, and apart. */
  readonly code: readonly CodeRange[];
  readonly headings: readonly Heading[];
  codeAt(offset: number): CodeRange | undefined;
}

let parser: InstanceType<typeof MarkdownIt> | undefined;

/** Blocks only. HTML is off because prompts are full of XML tags, and a fence in one is a fence. */
function blockParser(): InstanceType<typeof MarkdownIt> {
  return (parser ??= new (markdownIt())('commonmark', { html: false }).disable([
    'reference',
    'inline',
    'text_join',
  ]));
}

/** Where the text after well-formed frontmatter starts, or 0. */
export function bodyStartOf(file: SourceFile): number {
  const frontmatter = frontmatterOf(file);
  return frontmatter?.close && frontmatter.open.start === 0 ? frontmatter.bodyStart : 0;
}

export const markdownOf = perFile((file) => parseMarkdown(file, bodyStartOf(file)));

/** Parses from `from`, the start of a line. */
export function parseMarkdown(file: SourceFile, from: number): MarkdownDocument {
  const firstLine = file.positionAt(from).line;
  const offsetOf = (line: number): number => file.lineStarts[firstLine + line] ?? file.text.length;
  const code: CodeRange[] = [];
  const headings: Heading[] = [];
  const tokens = blockParser().parse(file.text.slice(from), {});
  for (const [index, { type, map, tag }] of tokens.entries()) {
    if (!map) continue;
    const range = { start: offsetOf(map[0]), end: offsetOf(map[1]) };
    if (type === 'fence') code.push({ kind: 'fence', ...range });
    else if (type === 'code_block') code.push({ kind: 'indented', ...range });
    else if (type === 'inline') addCodeSpans(file.text, range, code);
    else if (type === 'heading_open') {
      const { start, end } = file.lineAt(range.start);
      headings.push({ start, end, level: Number(tag[1]), title: tokens[index + 1]?.content ?? '' });
    }
  }
  return {
    code,
    headings,
    codeAt(offset) {
      const range = code[lastAtOrBefore(code, offset, ({ start }) => start)];
      return range && offset < range.end ? range : undefined;
    },
  };
}

/** The parser gives no positions inside a paragraph, so backtick runs are paired here. */
function addCodeSpans(text: string, { start, end }: Range, code: CodeRange[]): void {
  // A comment that opens a line ends the paragraph before it, as it would with HTML on.
  const runs = [...text.slice(start, end).matchAll(/`+|\n {0,3}<!--/g)];
  const closers = new Array<number | undefined>(runs.length);
  const nextOfLength = new Map<number, number>();
  const isEscaped = (index: number): boolean =>
    text[start + index - 1] === '\\' && text[start + index - 2] !== '\\';
  runs.toReversed().forEach((run, fromEnd) => {
    const position = runs.length - 1 - fromEnd;
    if (run[0][0] === '\n') return nextOfLength.clear();
    closers[position] = nextOfLength.get(run[0].length - Number(isEscaped(run.index)));
    nextOfLength.set(run[0].length, position);
  });
  for (let position = 0; position < runs.length; position++) {
    const closer = closers[position];
    const opening = runs[position];
    const closing = closer === undefined ? undefined : runs[closer];
    if (closer === undefined || !opening || !closing) continue;
    code.push({
      kind: 'span',
      start: start + opening.index + Number(isEscaped(opening.index)),
      end: start + closing.index + closing[0].length,
    });
    position = closer;
  }
}

/** A path as the target of a link. */
export function escapedForLink(path: string): string {
  return path.replace(
    /[ #?%()<>[\]]/g,
    (sign) => `%${sign.charCodeAt(0).toString(16).toUpperCase()}`,
  );
}
