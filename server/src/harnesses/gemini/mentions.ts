// Finds `@words` as Gemini CLI does: after white space, and outside a pair of backtick runs.
import { perFile, type Range, type SourceFile } from '../../files/source-file';
import { excerpt, t } from '../../i18n';
import { warning, type Cause } from '../../model/cause';
import { isPathLike } from '../kit/imports';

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

/** For a word that an error comment replaces. `reason` is given only if it was meant as a path. */
export function mangled(file: SourceFile, mention: Mention, reason: string): Cause {
  const { target } = mention;
  const effect = t('replace `@{0}` with an import error', excerpt(target));
  const say = (why: string, advice: string): Cause =>
    warning('import', file.at(mention), effect, why, { advice });
  if (/\.[a-z]+[^\w/-]+$/i.test(target.slice(-40))) {
    return say(reason, t('Put a space after the path, or put it in backticks if it is no import.'));
  }
  return isPathLike(target)
    ? say(reason, t('Correct the path, or put it in backticks if it is no import.'))
    : say(
        t('Any `@word` outside backticks is taken for the path of a file.'),
        t('Put it in backticks.'),
      );
}
