import type { Range } from '../../files/source-file';

const STOP_OR_OPENER = /[.!?。！？\n"“「『（(`]/g;
const CLOSERS: Record<string, string> = {
  '"': '"',
  '“': '”',
  '「': '」',
  '『': '』',
  '（': '）',
  '(': ')',
  '`': '`',
};
/** A quotation or bracket that is still open after this many characters is an unpaired mark. */
const LONGEST_ASIDE = 240;
const ABBREVIATION =
  /(?:^|[^a-z])(?:e\.g|i\.e|vs|cf|incl|esp|approx|\.\.)$|(?:^|[\s:：。；;])\d\d?$/i;
const CAPITAL_NEXT = /\s{1,9}[*[]{0,2}[A-Z\u4e00-\u9fff]/y;
const LIST_ITEM_NEXT = /\s{1,9}(?:[-*•] |\(?\d\d?[.)、])/y;
const LABEL_OR_OPENER_NEXT =
  /\s{1,9}(?:\n|[*]{0,2}(?:[A-Z][\w -]{1,24}[*]{0,2}:|Use|USE|Trigger|TRIGGER|When|This |Do |DO |[\u4e00-\u9fff]{2,6}[*]{0,2}[:：]|[当當]|[适適]用))/y;

export function matchesAt(sticky: RegExp, text: string, offset: number): boolean {
  sticky.lastIndex = offset;
  return sticky.test(text);
}

function isSpace(character: string): boolean {
  return character.trim() === '';
}

/** The offset of the mark that closes the one at `offset`, or -1. */
function closerOf(text: string, offset: number, closer: string): number {
  const distance = text.slice(offset + 1, offset + LONGEST_ASIDE).indexOf(closer);
  return distance < 0 ? -1 : offset + 1 + distance;
}

function endsSentence(text: string, offset: number): boolean {
  const mark = text.charAt(offset);
  if (mark > '\x7f') return true;
  if (mark === '\n') {
    const leadsOn = /[:：,，、]\r?$/.test(text.slice(Math.max(0, offset - 2), offset));
    return !leadsOn && matchesAt(LABEL_OR_OPENER_NEXT, text, offset);
  }
  if (!isSpace(text.charAt(offset + 1))) return false;
  if (matchesAt(LIST_ITEM_NEXT, text, offset + 1)) return false;
  const before = text.slice(Math.max(0, offset - 8), offset);
  if (before.endsWith('etc')) return matchesAt(CAPITAL_NEXT, text, offset + 1);
  return !ABBREVIATION.test(before);
}

function endOfSentence(text: string, start: number): number {
  let offset = start;
  while (matchesAt(STOP_OR_OPENER, text, offset)) {
    offset = STOP_OR_OPENER.lastIndex;
    const closer = CLOSERS[text.charAt(offset - 1)];
    if (closer === undefined) {
      if (!endsSentence(text, offset - 1)) continue;
      return text.charAt(offset - 1) === '.' || !`'’`.includes(text.charAt(offset) || ' ')
        ? offset
        : offset + 1;
    }
    const close = closerOf(text, offset - 1, closer);
    if (close < 0) continue;
    offset = close + 1;
    // American style puts the full stop inside the quotation.
    if ('.!?。'.includes(text.charAt(close - 1)) && matchesAt(CAPITAL_NEXT, text, offset))
      return offset;
  }
  return text.length;
}

/** The sentences of a text, each with its closing punctuation and without the space around it. */
export function* sentencesOf(text: string, from: number): Generator<Range> {
  const content = /\S/g;
  let offset = from;
  while (matchesAt(content, text, offset)) {
    const start = content.lastIndex - 1;
    offset = endOfSentence(text, start);
    yield { start, end: start + text.slice(start, offset).trimEnd().length };
  }
}
