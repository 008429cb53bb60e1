// White space as other languages know it. Unlike JavaScript's, theirs has U+0085 and lacks the BOM.
import type { MappedText } from '../../model/mapped-text';

const IN_RUST = /\p{White_Space}/u;
// eslint-disable-next-line no-control-regex
const IN_PYTHON = /[\p{White_Space}\x1c-\x1f]/u;

function without(space: RegExp, whole: MappedText): MappedText {
  let [start, end] = [0, whole.length];
  while (start < end && space.test(whole.text.charAt(start))) start++;
  while (start < end && space.test(whole.text.charAt(end - 1))) end--;
  return whole.slice(start, end);
}

/** Python's `str.strip`. */
export function strip(whole: MappedText): MappedText {
  return without(IN_PYTHON, whole);
}

/** Rust's `str::trim`. */
export function trimmed(whole: MappedText): MappedText {
  return without(IN_RUST, whole);
}

export function isBlank(text: string): boolean {
  return !/\P{White_Space}/u.test(text);
}

export function onOneLine(text: MappedText): MappedText {
  return trimmed(text.replace(/\p{White_Space}{2,}|[^\P{White_Space} ]/gu, ' '));
}
