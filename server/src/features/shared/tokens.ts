import { sum } from '../../lists';
import { tokenizer } from '../../packages';

/** Every model has a tokenizer of its own, so a count is an estimate and is named as one. */
export const TOKEN_ENCODING = 'o200k_base';

/** The tokenizer is quadratic in the length of a word, so it never gets more than this at once. */
const LONGEST_PIECE = 1024;
const MOST_CACHED_PIECES = 50_000;
const BYTES_PER_TOKEN = 4;
/** `<|endoftext|>` in a user's file is text like any other. */
const AS_PLAIN_TEXT = { disallowedSpecial: new Set<string>() };
/** No token reaches across such a line start, so the lines' counts add up to the whole's. */
const LINE_START = /(?<=\n)(?=[^\s/])/;

const counts = new Map<string, number>();

/** Cached line by line: after an edit, only the changed line is counted again. */
export function countTokens(text: string): number {
  let total = 0;
  for (const piece of piecesOf(text)) total += countPiece(piece);
  return total;
}

/** For vendor text, of which only the size is known. */
export function tokensInBytes(bytes: number): number {
  return Math.round(bytes / BYTES_PER_TOKEN);
}

/** Short stretches whose counts add up to the text's, for a caller that must pause between them. */
export function* piecesOf(text: string): Generator<string> {
  for (const line of text.split(LINE_START)) {
    for (let start = 0; start < line.length;) {
      const piece = line.slice(start, start + LONGEST_PIECE);
      const length = start + piece.length === line.length ? piece.length : breakIn(piece);
      yield piece.slice(0, length);
      start += length;
    }
  }
}

/** Before the last word, or else between two whole characters. */
function breakIn(piece: string): number {
  const space = piece.lastIndexOf(' ');
  if (space > LONGEST_PIECE / 2) return space;
  return piece.length - (/[\ud800-\udbff]$/.test(piece) ? 1 : 0);
}

function countPiece(piece: string): number {
  let count = counts.get(piece);
  if (count === undefined) {
    if (counts.size >= MOST_CACHED_PIECES) counts.clear();
    count = tokenizer().countTokens(piece, AS_PLAIN_TEXT);
    // A slice would keep the whole text that it came from alive.
    counts.set(structuredClone(piece), count);
  }
  return count;
}

export interface Size {
  readonly bytes: number;
  readonly tokens: number;
}

export function totalOf(all: readonly Size[]): Size {
  return {
    bytes: sum(all.map(({ bytes }) => bytes)),
    tokens: sum(all.map(({ tokens }) => tokens)),
  };
}
