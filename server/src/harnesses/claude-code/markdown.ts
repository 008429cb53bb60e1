// What Claude Code makes of an instruction file's Markdown: the text sent, and its `@` imports.
import type MarkdownIt from 'markdown-it';
import { BOM, perFile, type Range, type SourceFile } from '../../files/source-file';
import { MappedText } from '../../model/mapped-text';
import { markdownIt } from '../../packages';
import { enclosedBy } from '../kit/enclosed';
import { bodyFrom } from '../kit/entries';
import { blockOf } from './frontmatter';

export interface Mention extends Range {
  /** The path as it is looked up. */
  readonly target: string;
  /** In a list item even code is searched, though its author meant no import. */
  readonly isProse: boolean;
}

export interface Body {
  readonly text: MappedText;
  /** As a step sends it, with the white space at its ends. */
  readonly untrimmed: MappedText;
  readonly mentions: readonly Mention[];
}

type Parser = InstanceType<typeof MarkdownIt>;
type Env = Parameters<Parser['inline']['parse']>[2];
type Token = ReturnType<Parser['parse']>[number];

const MENTION = /(?<!\S)@((?:[^\s\\]|\\ ){1,1024})/g;
const UNDERLINE = /^ {0,3}(?:=+|-+) *$/;
const ENDS_HEADING = /^(?:\s*$|(?:[*+-]|\d{1,9}[.)]) | {4}| {0,3}(?:\t|```|~~~|>|#|<[^>]+>$))/;
const ESCAPED_SPACE = '\ufffc\ufffc';
const CLOSING_PUNCTUATION = '.,;:!?)]}';

let parser: Parser | undefined;

/** Inline text is parsed by hand, and only where it holds an `@`. */
function markdown(): Parser {
  return (parser ??= new (markdownIt())('commonmark').disable(['inline', 'text_join', 'entity']));
}

export const bodyOf = perFile((file): Body => {
  const start = blockOf(file)?.bodyStart ?? 0;
  const body = bodyFrom(file, start);
  if (!body.text.includes('@') && !body.text.includes('<!--')) {
    return { text: body.trim(), untrimmed: body, mentions: [] };
  }
  const { comments, mentions } = scan(file, start);
  const untrimmed = withoutComments(file, start, comments);
  return { text: untrimmed.trim(), untrimmed, mentions };
});

function scan(file: SourceFile, start: number): { comments: Range[]; mentions: Mention[] } {
  const { text } = file;
  const firstLine = file.positionAt(start).line;
  const offsetOf = (line: number): number =>
    Math.max(start, file.lineStarts[firstLine + line] ?? text.length);
  const comments: Range[] = [];
  const mentions: Mention[][] = [];
  const parents: string[] = [];
  const env = {};
  // Without frontmatter the BOM stays, and hides the syntax of the first line.
  const source = (start === 0 && file.hasBom ? BOM : '') + text.slice(start);
  const tokens = markdown().parse(source, env);
  tokens.forEach((token, index) => {
    if (token.nesting === 1) parents.push(token.type);
    if (token.nesting === -1) parents.pop();
    if (!token.map) return;
    const range = { start: offsetOf(token.map[0]), end: offsetOf(token.map[1]) };
    const lines = text.slice(range.start, range.end);
    if (token.type === 'html_block' && /^\s*<!--/.test(token.content) && lines.includes('-->')) {
      const before = tokens[index - 1]?.type === 'paragraph_close' ? tokens[index - 2] : undefined;
      const followsText = before?.type === 'inline' && before.map?.[1] === token.map[0];
      const continuesText = followsText && (lines[0] === ' ' || endsInUnderline(text, range.start));
      if (token.level === 0 && !continuesText) comments.push(range);
      for (const gap of outsideComments(lines)) {
        mentions.push(mentionsIn(lines.slice(gap.start, gap.end), range.start + gap.start, true));
      }
    } else if (token.type === 'inline' && token.content.includes('@')) {
      const inProse = proseMentions(token, lines, range.start, env);
      const isItem = parents.at(-1) === 'paragraph_open' && parents.at(-2) === 'list_item_open';
      mentions.push(isItem ? mentionsIn(lines, range.start, false) : [], inProse);
    }
  });
  return { comments, mentions: mentions.flat() };
}

/** Text on a comment's line does not end a paragraph that an underline then makes a heading. */
function endsInUnderline(text: string, start: number): boolean {
  const lines = text.slice(start, start + 2048).split(/\r?\n/, 32);
  const last = lines.find((line) => UNDERLINE.test(line) || ENDS_HEADING.test(line));
  return last !== undefined && UNDERLINE.test(last);
}

/** Each run of plain text is searched on its own, so emphasis or a link can start or end a path. */
function proseMentions({ content }: Token, lines: string, offset: number, env: Env): Mention[] {
  const children: Token[] = [];
  // An escaped space belongs to the path, and must not split the run.
  // A BOM counts as white space there, and is not among the file's lines.
  const prose = content.trimStart().replaceAll('\\ ', ESCAPED_SPACE);
  markdown().inline.parse(prose, markdown(), env, children);
  const source = lines.replaceAll('\0', '\ufffd').replaceAll('\\ ', ESCAPED_SPACE);
  let cursor = 0;
  const skip = (piece: string): number => {
    const at = source.indexOf(piece, cursor);
    cursor = at < 0 ? source.length : at + piece.length;
    return at;
  };
  return children.flatMap(({ type, content: text, markup }) => {
    if (type === 'code_inline') [markup, markup].forEach(skip);
    const at = type === 'text' ? skip(text) : -1;
    return at < 0 ? [] : mentionsIn(lines.slice(at, cursor), offset + at, true);
  });
}

function mentionsIn(text: string, offset: number, isProse: boolean): Mention[] {
  return [...text.matchAll(MENTION)].flatMap(({ 1: word = '', index }) => {
    const [written = ''] = word.split('#', 1);
    let length = written.length;
    while (length > 0 && CLOSING_PUNCTUATION.includes(written.charAt(length - 1))) length--;
    const target = written.slice(0, length).replaceAll('\\ ', ' ');
    if (!target || (length < written.length && !/\.\w+$/.test(target))) return [];
    const start = offset + index;
    return [{ target, isProse, start, end: start + 1 + length }];
  });
}

function outsideComments(text: string): Range[] {
  return enclosedBy(text, '<!--', '-->').gaps;
}

/** A comment takes the empty lines after it along, and removing one turns every CRLF to LF. */
function withoutComments(file: SourceFile, start: number, comments: readonly Range[]): MappedText {
  const pieces: MappedText[] = [];
  let kept = start;
  for (const comment of comments) {
    let { end } = comment;
    while (file.text[end] === '\n' || file.text[end] === '\r') end++;
    const block = MappedText.of(file, { start: comment.start, end });
    const rest = MappedText.join(
      outsideComments(block.text).map((gap) => block.slice(gap.start, gap.end)),
    );
    pieces.push(MappedText.of(file, { start: kept, end: comment.start }));
    if (rest.text.trim()) pieces.push(rest);
    kept = end;
  }
  const text = MappedText.join([...pieces, bodyFrom(file, kept)]);
  return comments.length > 0 ? text.replace(/\r\n?/g, '\n') : text;
}
