import type { MappedText } from '../../model/mapped-text';

/** Unlike JavaScript's white space, Python's has U+001C to U+001F and U+0085, and lacks the BOM. */
function isSpace(text: string, index: number): boolean {
  const unit = text.charCodeAt(index);
  return (unit >= 0x1c && unit <= 0x1f) || /\p{White_Space}/u.test(text.charAt(index));
}

/** Python's `str.strip`. */
export function strip(whole: MappedText): MappedText {
  let [start, end] = [0, whole.length];
  while (isSpace(whole.text, start)) start++;
  while (end > start && isSpace(whole.text, end - 1)) end--;
  return whole.slice(start, end);
}
