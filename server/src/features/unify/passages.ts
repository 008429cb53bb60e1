// A text as the passages that are merged, moved and counted. None is ever changed inside.
import { perFile, type Range } from '../../files/source-file';

export interface Passage extends Range {
  readonly text: string;
  /** The white space before it. */
  readonly gap: string;
  /** The same for two that differ only in white space. */
  readonly key: string;
  /** Of a heading. */
  readonly level?: number;
  /** It says nothing without what follows: a heading, a table's head, a line that ends in a colon. */
  readonly isLeadIn: boolean;
  /** A comment or frontmatter, which some harnesses leave out by design. */
  readonly isAside: boolean;
}

const FENCE = /^\s*(?:[-*+] +|\d+[.)] +)?(`{3,}(?!.*`)|~{3,})/;
const HEADING = /^ {0,3}(#{1,6})(?:\s|$)/;
const BLOCK_START = /^\s*(?:[-*+]\s|\d{1,9}[.)]\s|#{1,6}\s|\||<|@\S+\s*$|`{3}|~{3})/;
const UNDERLINE = /^ {0,3}(?:=+|-{2,})\s*$/;
const TABLE_RULE = /^[\s|:]*-[\s|:-]*$/;
const SENTENCE_END = /[.!?:;。！？：；][)"'*_`”）]{0,3}\s*$/;
/** A line this long that ends no sentence was wrapped. */
const WRAPPED_LENGTH = 60;

export const passagesOf = perFile(({ text }) => passagesIn(text));

export function passagesIn(whole: string): Passage[] {
  const lines = [...whole.matchAll(/^.*\S.*$/gm)].map(({ 0: text, index: start }) => ({
    text,
    start,
    end: start + text.length,
  }));
  const passages: Passage[] = [];
  for (let index = 0, first; (first = lines[index]); index++) {
    const closes = closerOf(first.text, first.start === 0);
    let last = first;
    let isOpen = !!closes && !(closes === closesComment && closes(first.text));
    for (let next; (next = lines[index + 1]); index++) {
      const isAdjacent = /^\r?\n$/.test(whole.slice(last.end, next.start));
      if (closes ? !isOpen : !isAdjacent || !continues(last.text, next.text)) break;
      isOpen = !closes?.(next.text);
      last = next;
    }
    const text = whole.slice(first.start, last.end);
    const isUnderlined = !closes && last !== first && UNDERLINE.test(last.text);
    const level = isUnderlined
      ? 1 + Number(last.text.includes('-'))
      : HEADING.exec(text)?.[1]?.length;
    passages.push({
      text,
      start: first.start,
      end: last.end,
      gap: whole.slice(passages.at(-1)?.end ?? 0, first.start),
      // Indentation has a meaning in code.
      key: FENCE.test(text) ? text.replace(/\r/g, '').trim() : text.trim().replace(/\s+/g, ' '),
      level,
      isLeadIn:
        !!level || (!closes && (TABLE_RULE.test(last.text) || isLabel(text) || isMarkup(text))),
      isAside: !!closes && !FENCE.test(text),
    });
  }
  return passages;
}

const closesComment = (line: string): boolean => line.includes('-->');

/** For a block that blank lines do not end. */
function closerOf(line: string, isFirst: boolean): ((line: string) => boolean) | undefined {
  const [, fence] = FENCE.exec(line) ?? [];
  if (fence) return (each) => each.trim().startsWith(fence) && /^[`~]+$/.test(each.trim());
  if (isFirst && line.trim() === '---') return (each) => each.trim() === '---';
  return /^\s*<!--(?!.*-->.*\S)/.test(line) ? closesComment : undefined;
}

function continues(line: string, next: string): boolean {
  if (HEADING.test(line) || UNDERLINE.test(line)) return false;
  if (line.includes('|') ? TABLE_RULE.test(next) : UNDERLINE.test(next)) return true;
  if (BLOCK_START.test(next) || /^@\S+\s*$/.test(line)) return false;
  if (/^\s/.test(next)) return true;
  return !SENTENCE_END.test(line) && line.length >= WRAPPED_LENGTH;
}

function isLabel(text: string): boolean {
  return /[:：][*_]{0,2}$/.test(text.trimEnd());
}

/** A tag or a line of signs, such as `</rules>` or `***`. */
function isMarkup(text: string): boolean {
  return /^\s*<\/?[\w-]+>\s*$/.test(text) || !/[\p{L}\p{N}]/u.test(text);
}

/** Those that say something of their own. In a text of headings alone, these do. */
export function statementsIn(passages: readonly Passage[]): Passage[] {
  const sent = passages.filter(({ isAside }) => !isAside);
  const said = sent.filter(({ isLeadIn }) => !isLeadIn);
  return said.length > 0 ? said : sent;
}

/** The index after the last passage that the one at `index` leads in to. */
export function reachOf(passages: readonly Passage[], index: number): number {
  const { level } = passages[index] ?? {};
  let end = index + 1;
  const isInside = (next: Passage): boolean =>
    level ? (next.level ?? Infinity) > level : !next.isLeadIn;
  for (let next; (next = passages[end]) && isInside(next);) end++;
  return end;
}

/** What is left of a text once the known passages are taken out, with all that it needs to make sense. */
export function withoutKnown(passages: readonly Passage[], known: ReadonlySet<string>): Passage[] {
  const isNew = ({ key }: Passage): boolean => !known.has(key);
  return passages.filter((passage, index) => {
    const before = passages[index - 1];
    if (isNew(passage)) return true;
    if (/^\s*<\//.test(passage.text))
      return passages.some((each) => isNew(each) && each.start < passage.start);
    if (passage.isLeadIn) return passages.slice(index + 1, reachOf(passages, index)).some(isNew);
    return !!before && isNew(before) && isLabel(before.text) && FENCE.test(passage.text);
  });
}

export function keysOf(passages: readonly Passage[]): Set<string> {
  return new Set(passages.map(({ key }) => key));
}

/** Passages as a text that ends its last line. Those that were no neighbours get no less room than they had. */
export function textOf(passages: readonly Passage[], eol: string): string {
  const pieces = passages.map(({ text, gap }, index) => {
    const own = index === 0 ? '' : gap.includes('\n') ? gap : '\n\n';
    return own + text;
  });
  return `${pieces.join('')}\n`.replace(/\r?\n/g, eol);
}
