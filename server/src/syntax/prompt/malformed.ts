// Text that was meant as a placeholder, and is not one.
import { LIMITS } from '../../files/limits';
import type { Range } from '../../files/source-file';
import type { PromptDocument } from './document';
import { BRACKETS, STEREOTYPE, type PlaceholderStyle } from './placeholders';
import { slipsFor } from './slips';
import { VARIABLE_NAME } from './syntax';

export interface Malformed extends Range {
  /** The placeholder that was most likely meant. */
  readonly meant: string;
  /** It has a known name, and lacks only its last bracket. */
  readonly isCertain: boolean;
}

interface Attempt {
  readonly open: string;
  readonly words: string;
  readonly close: string;
  /** Whether a blank stands just inside a bracket. */
  readonly isPadded: boolean;
  /** Whether a word touches it from outside, as in `a<<b` and `cat <<END>log`. */
  readonly isGlued: boolean;
}

const MOST_WORDS = 6;

/** A Chinese keyboard gives `《` for `<`. */
function patternOf(style: PlaceholderStyle): RegExp {
  const [open, close] = style === 'angle' ? ['<＜《', '>＞》'] : ['{｛', '}｝'];
  const blanks = '[ \\t\\u3000]{0,4}';
  const more = `(?:[ \\u3000]{1,4}[\\p{L}\\p{M}\\p{N}_.'\\-]+){0,${MOST_WORDS - 1}}`;
  return new RegExp(
    `(?<![\\\\${open}])([${open}]{1,2})(${blanks})(${VARIABLE_NAME})(?:(${more})(${blanks})([${close}]+))?`,
    'gu',
  );
}

/** Outside code. Shifts, heredocs, tags and stereotypes look alike, so most need a `known` name. */
export function findMalformed(document: PromptDocument, known: ReadonlySet<string>): Malformed[] {
  const { file, header, blocks } = document;
  const [opening, closing] = BRACKETS[header.style];
  const found: Malformed[] = [];
  for (const { text: range } of blocks) {
    for (const match of file.text.slice(range.start, range.end).matchAll(patternOf(header.style))) {
      const [whole, open = '', before, first = '', more = '', after, close = ''] = match;
      const isWhole = open === opening && !more && close.startsWith(closing);
      if (isWhole || close.length > 2 || (open.length < 2 && close.length < 2)) continue;
      // The full stop after an unclosed name ends the sentence.
      const words = close ? first + more : first.replace(/(?<![.-])[.-]+$/, '');
      const start = range.start + match.index;
      const end = start + whole.length - (first + more).length + words.length;
      if (document.isInCode(start)) continue;
      if (found.length === LIMITS.findingsPerRule) return found;
      const isGlued = /[\w)]/.test(
        file.text.charAt(start - 1) + file.text.charAt(end).replace(')', ''),
      );
      const attempt = { open, words, close, isPadded: !!(before || after), isGlued };
      const name = nameMeantBy(attempt, opening, known);
      if (name === undefined) continue;
      const isCertain = name === words && known.has(name) && open === opening && close.length === 1;
      found.push({ start, end, meant: opening + name + closing, isCertain: isCertain && !isGlued });
    }
  }
  return found;
}

function nameMeantBy(
  { open, words, close, isPadded, isGlued }: Attempt,
  opening: string,
  known: ReadonlySet<string>,
): string | undefined {
  const name = words.replace(/[\s']+/g, '_');
  const isExact = known.has(name);
  if (open !== opening || !close)
    return isExact && !isGlued && !(isPadded && !close) ? name : undefined;
  if (isPadded && close.length < 2)
    return isExact && !isGlued && !/\s/.test(words) && name.length > 2 ? name : undefined;
  const [meant, second] = isExact ? [name] : slipsFor(name, known);
  // With two candidates, only the brackets are mended.
  if (meant !== undefined) return second === undefined ? meant : name;
  const isHeredoc = /^[A-Z]+$|^(?:EO[A-Z]+|END) /.test(words);
  const isOther = isPadded || isGlued || isHeredoc || name.length < 3 || STEREOTYPE.test(words);
  return isOther ? undefined : name;
}
