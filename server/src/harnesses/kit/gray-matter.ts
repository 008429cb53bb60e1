// Frontmatter as the harnesses that use gray-matter read it.
import { LIMITS } from '../../files/limits';
import { grayMatter } from '../../packages';

/** gray-matter takes quadratic time over a run of blank lines. */
export const MOST_BLANK_LINES = 500;

export type Matter =
  | {
      readonly fields: Readonly<Record<string, unknown>>;
      readonly bodyLength: number;
      readonly failure?: undefined;
    }
  | { readonly failure: 'script' | 'limit' | 'syntax' };

class Script extends Error {}

function refuse(): never {
  throw new Script();
}

/** Its own engine would evaluate `---js`. Giving any options also keeps it from caching each input. */
const OPTIONS = { engines: { javascript: refuse } };

/** Where the YAML fails, it is read again as `repaired` gives it. */
export function readMatter(text: string, repaired: (text: string) => string): Matter {
  if (isPastLimits(text)) return { failure: 'limit' };
  const first = attempt(text);
  return first.failure === 'syntax' ? attempt(repaired(text)) : first;
}

function attempt(text: string): Matter {
  try {
    const { data, content } = grayMatter()(text, OPTIONS);
    return { fields: { ...data }, bodyLength: content.length };
  } catch (error) {
    return { failure: error instanceof Script ? 'script' : 'syntax' };
  }
}

function isPastLimits(text: string): boolean {
  if (!/^\ufeff?---/.test(text)) return false;
  const end = text.indexOf('\n---');
  const block = end < 0 ? text : text.slice(0, end);
  const isLong = (blanks: string): boolean => blanks.split(/\r\n|[^ \t]/).length > MOST_BLANK_LINES;
  return block.length > LIMITS.yamlLength || (block.match(/\s{2,}/g) ?? []).some(isLong);
}
