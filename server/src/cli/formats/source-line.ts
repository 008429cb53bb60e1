import type { Range, SourceFile } from '../../files/source-file';
import { inert, widthOf } from '../terminal';

const ELLIPSIS = '…';

/** The line where a range starts, in three pieces that together fit the terminal. */
export interface SourceLine {
  readonly before: string;
  readonly marked: string;
  readonly after: string;
}

export function sourceLineOf(file: SourceFile, range: Range, cells: number): SourceLine {
  const line = file.lineAt(range.start);
  const start = Math.min(range.start, line.end);
  const end = Math.min(range.end, line.end);
  // A line can be megabytes long, so only what may show is looked at.
  const reach = 2 * cells;
  const head = (from: number, to: number): string =>
    inert(file.text.slice(from, Math.min(to, from + reach)));
  const lead = inert(file.text.slice(Math.max(line.start, start - reach), start));
  const [marked, rest] = [head(start, end), head(end, line.end)];

  const before = keepEnd(lead, Math.max(Math.floor(cells / 4), cells - widthOf(marked + rest)));
  const room = cells - widthOf(before);
  if (widthOf(marked) + (rest ? 1 : 0) > room) {
    return { before, marked: keepStart(marked + rest, room), after: '' };
  }
  return { before, marked, after: keepStart(rest, room - widthOf(marked)) };
}

function keepStart(text: string, cells: number): string {
  if (widthOf(text) <= cells) return text;
  return text.slice(0, fitting(text, cells - 1)) + ELLIPSIS;
}

function keepEnd(text: string, cells: number): string {
  if (widthOf(text) <= cells) return text;
  return ELLIPSIS + text.slice(text.length - fitting([...text].reverse(), cells - 1));
}

/** The UTF-16 units of the first characters that fit. */
function fitting(characters: Iterable<string>, cells: number): number {
  let [units, used] = [0, 0];
  for (const character of characters) {
    used += widthOf(character);
    if (used > cells) break;
    units += character.length;
  }
  return units;
}
