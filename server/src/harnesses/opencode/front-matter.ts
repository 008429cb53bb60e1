// Frontmatter as OpenCode reads it: with gray-matter, and again after a repair if that fails.
import matter from 'gray-matter';
import { LIMITS } from '../../files/limits';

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

export function readMatter(text: string): Matter {
  if (isPastLimits(text)) return { failure: 'limit' };
  const first = attempt(text);
  return first.failure === 'syntax' ? attempt(repaired(text)) : first;
}

function attempt(text: string): Matter {
  try {
    const { data, content } = matter(text, OPTIONS);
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

/** Makes a literal block of each unquoted top-level value that holds a colon. A BOM prevents it. */
function repaired(text: string): string {
  const end = text.indexOf('\n---');
  if (!/^---\r?\n/.test(text) || end < 0) return text;
  const lines = text
    .slice(0, end)
    .split('\n')
    .map((line) => {
      const [head, key] = /^([A-Za-z_]\w*)\s*:/.exec(line) ?? [];
      const value = line.slice(head?.length).trim();
      return key && value.includes(':') && !/^["']/.test(value) ? `${key}: |-\n  ${value}` : line;
    });
  return lines.join('\n') + text.slice(end);
}
