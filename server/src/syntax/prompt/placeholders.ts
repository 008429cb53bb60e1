import type { Range, SourceFile } from '../../files/source-file';
import { bodyStartOf, markdownOf } from '../markdown';
import { VARIABLE_NAME, type Named } from './syntax';

export const BRACKETS = { angle: ['<<', '>>'], mustache: ['{{', '}}'] } as const;
export type PlaceholderStyle = keyof typeof BRACKETS;

/** What UML writes in the same brackets. */
export const STEREOTYPE =
  /^(?:abstract(?: class)?|actor|aggregate root|boundary|component|control|create|data ?type|destroy|entity|enum(?:eration)?|extends?|implements|includes?|interface|module|service|stereotype|subsystem|uses?|use case|utility|value object)$/i;

/** Its range holds the brackets, but not the backslash that escapes it. */
export interface Placeholder extends Range {
  readonly variable: Named;
  readonly isEscaped: boolean;
}

/** Every placeholder in a range of the text, in code or not. */
export function findPlaceholders(
  text: string,
  range: Range,
  style: PlaceholderStyle,
): Placeholder[] {
  return [...eachPlaceholder(text, range, style)];
}

function* eachPlaceholder(
  text: string,
  range: Range,
  style: PlaceholderStyle,
): Generator<Placeholder> {
  const stretch = text.slice(range.start, range.end);
  if (!stretch.includes(BRACKETS[style][0])) return;
  for (const match of stretch.matchAll(patternOf(style))) {
    const [whole, opening = '', name = ''] = match;
    const start = range.start + match.index;
    const nameStart = start + opening.length;
    yield {
      start,
      end: start + whole.length,
      variable: { name, start: nameStart, end: nameStart + name.length },
      isEscaped: stretch[match.index - 1] === '\\',
    };
  }
}

/** The blanks that open the line, which each item of a list gets. */
export function indentAt(text: string, offset: number): string {
  const line = text.slice(text.lastIndexOf('\n', offset) + 1, offset);
  return /^[ \t]*/.exec(line)?.[0] ?? '';
}

/** Built only when it is used, because Unicode classes are slow to compile. */
function patternOf(style: PlaceholderStyle): RegExp {
  const [open, close] = BRACKETS[style].map((pair) => pair.replace(/[{}]/g, '\\$&'));
  const blanks = '[ \\t\\u3000]*';
  return new RegExp(`(${open}${blanks})(${VARIABLE_NAME})${blanks}${close}`, 'gu');
}

/**
 * The first `<<name>>` placeholders in the prose of any Markdown file's body: not in code, not
 * escaped, and not a `<<<DELIMITER>>>`.
 */
export function prosePlaceholders(file: SourceFile, most = Infinity): Placeholder[] {
  const { text } = file;
  const body = { start: bodyStartOf(file), end: text.length };
  const found: Placeholder[] = [];
  for (const placeholder of eachPlaceholder(text, body, 'angle')) {
    const { start, end, isEscaped } = placeholder;
    if (isEscaped || (text[start - 1] === '<' && text[end] === '>')) continue;
    if (!markdownOf(file).codeAt(start) && found.push(placeholder) === most) break;
  }
  return found;
}
