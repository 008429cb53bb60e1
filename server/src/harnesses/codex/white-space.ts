// White space as Rust knows it: unlike JavaScript's, it has U+0085 and lacks the BOM.
import type { MappedText } from '../../model/mapped-text';

const SPACE = /\p{White_Space}/u;

export function isBlank(text: string): boolean {
  return !/\P{White_Space}/u.test(text);
}

export function trimmed(whole: MappedText): MappedText {
  let [start, end] = [0, whole.length];
  while (start < end && SPACE.test(whole.text.charAt(start))) start++;
  while (start < end && SPACE.test(whole.text.charAt(end - 1))) end--;
  return whole.slice(start, end);
}

export function onOneLine(text: MappedText): MappedText {
  return trimmed(text.replace(/\p{White_Space}{2,}|[^\P{White_Space} ]/gu, ' '));
}
