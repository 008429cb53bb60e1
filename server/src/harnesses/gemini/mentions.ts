// Finds `@words` as Gemini CLI does: after white space, and outside a pair of backtick runs.
import { perFile, type Range } from '../../files/source-file';

export interface Mention extends Range {
  readonly target: string;
}

/** Every one, also those that it leaves alone for their first character. */
export const mentionsOf = perFile(({ text }): readonly Mention[] => {
  if (!text.includes('@')) return [];
  const code = codeOf(text);
  let next = 0;
  return [...text.matchAll(/(?<![^ \t\r\n])@([^ \t\r\n]+)/g)].flatMap((match) => {
    const { 0: word, 1: target = '', index: start } = match;
    while ((code[next]?.end ?? Infinity) <= start) next++;
    const isCode = (code[next]?.start ?? Infinity) <= start;
    return isCode ? [] : [{ target, start, end: start + word.length }];
  });
});

/**
 * A run opens with as many of its backticks as occur again, in itself or in a later run, with no
 * regard for Markdown. What is left of the closing run opens anew.
 */
function codeOf(text: string): Range[] {
  const runs = Array.from(text.matchAll(/`+/g), ({ 0: run, index }) => ({
    start: index,
    length: run.length,
    longestAfter: 0,
  }));
  runs.reduceRight((longest, run) => Math.max((run.longestAfter = longest), run.length), 0);
  const code: Range[] = [];
  let open: { start: number; length: number } | undefined;
  for (const run of runs) {
    let { start, length } = run;
    if (open) {
      if (length < open.length) continue;
      start += open.length;
      length -= open.length;
      code.push({ start: open.start, end: start });
      open = undefined;
    }
    const paired = Math.min(length, run.longestAfter);
    if (paired * 2 > length) open = { start, length: paired };
    else if (length % 2 === 1 && paired > 0) open = { start: start + length - 1, length: 1 };
  }
  return code;
}
