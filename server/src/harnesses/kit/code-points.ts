// Harnesses in Rust and Python count and order text by code points, not by UTF-16 units.
import { compareCodeUnits } from '../../files/paths';

const SURROGATE = /[\ud800-\udfff]/;

export function countCodePoints(text: string): number {
  return text.length - (text.match(/[\u{10000}-\u{10ffff}]/gu)?.length ?? 0);
}

/** The length in UTF-16 units of the first `count` code points. */
export function unitsOf(text: string, count: number): number {
  let units = 0;
  for (let left = count; left > 0 && units < text.length; left--) {
    units += (text.codePointAt(units) ?? 0) > 0xffff ? 2 : 1;
  }
  return units;
}

/** Whether a cut at this offset falls inside a character. */
export function splitsPair(text: string, offset: number): boolean {
  return (text.codePointAt(offset - 1) ?? 0) > 0xffff;
}

export function compareCodePoints(a: string, b: string): number {
  if (SURROGATE.test(a) || SURROGATE.test(b)) return Buffer.compare(Buffer.from(a), Buffer.from(b));
  return compareCodeUnits(a, b);
}

const WIDE =
  /[\u1100-\u115f\u2e80-\u303e\u3041-\ua4cf\uac00-\ud7a3\uf900-\ufaff\ufe30-\ufe6f\uff01-\uff60\uffe0-\uffe6\u{20000}-\u{3fffd}\p{Emoji_Presentation}]/u;

/** Terminal columns: two for CJK and emoji, none for a combining mark. */
export function widthOf(text: string): number {
  let width = text.length;
  for (const [character] of text.matchAll(/[^\0-\u02ff]/gu)) {
    const columns = /\p{M}/u.test(character) ? 0 : WIDE.test(character) ? 2 : 1;
    width += columns - character.length;
  }
  return width;
}
