import { perFile, type Range } from '../../files/source-file';

/**
 * A run opens with as many of its backticks as occur again, in itself or in a later run, with no
 * regard for Markdown. What is left of the closing run opens anew.
 */
export const codeOf = perFile(({ text }): Range[] => {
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
});
