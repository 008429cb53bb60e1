// QwenPaw cuts from an opening `---` through the next `---`, wherever that stands.
import { msg, t } from '../../i18n';
import type { Cause } from '../../model/cause';
import type { MappedText } from '../../model/mapped-text';
import { strip } from '../kit/white-space';

const DASHES = '---';
const KEY_LINE = /^["']?[\p{L}_][\p{L}\p{N}_.-]*["']?:(?:\s|$)/u;

export interface Stripped {
  readonly text: MappedText;
  readonly causes: readonly Cause[];
}

export function withoutFrontmatter(whole: MappedText): Stripped {
  const { text } = whole;
  if (!text.startsWith(DASHES)) return { text: whole, causes: [] };
  const close = text.indexOf(DASHES, DASHES.length);
  if (close < 0) return { text: whole, causes: unclosed(whole) };
  const end = close + DASHES.length;
  const block = text.slice(DASHES.length, close);
  const isOwnLine = text[close - 1] === '\n' && /^[ \t]*(?:\n|$)/.test(text.slice(end, end + 80));
  let causes: Cause[] = [];
  if (isYaml(block)) causes = isOwnLine ? [] : leak(whole, close);
  else if (/[^\s-]/.test(block)) causes = swallowed(whole, end);
  return { text: strip(whole.slice(end)), causes };
}

/** Whether the lines were meant as frontmatter: keys, and nothing else at the margin. */
function isYaml(block: string): boolean {
  const lines = block.split('\n').filter((line) => /^[^\s#]/.test(line));
  return (
    KEY_LINE.test(lines[0] ?? '') &&
    lines.every((line) => KEY_LINE.test(line) || /^[-\]}]/.test(line))
  );
}

export function strippedCause(
  text: MappedText,
  [from, to]: readonly [number, number],
  words: Pick<Cause, 'effect' | 'reason' | 'advice' | 'fixes'>,
): Cause[] {
  const at = text.locate(from, to);
  return at ? [{ code: 'stripped', at, severity: 'warning', ...words }] : [];
}

function unclosed(whole: MappedText): Cause[] {
  const [, firstLine = ''] = whole.text.split('\n', 2);
  if (!KEY_LINE.test(firstLine)) return [];
  return strippedCause(whole, [0, DASHES.length], {
    effect: msg('send this frontmatter as text'),
    reason: msg('The frontmatter is never closed.'),
    advice: msg('End it with a line of `---`.'),
  });
}

function leak(whole: MappedText, close: number): Cause[] {
  return strippedCause(whole, [close, close + DASHES.length], {
    effect: msg('send the rest of this frontmatter as text'),
    reason: msg('The frontmatter ends at the next `---`, even inside a line.'),
    advice: msg('Keep `---` for the closing line alone.'),
  });
}

function swallowed(whole: MappedText, end: number): Cause[] {
  const rule = /^-+\s*\n/.exec(whole.text)?.[0];
  const first = rule === undefined ? undefined : whole.locate(0, rule.length);
  const isRule = first && !KEY_LINE.test(whole.text.slice(rule?.length, end));
  const title = t('Remove the opening `---`');
  return strippedCause(whole, [0, end], {
    effect: msg('remove this text'),
    reason: msg('All from an opening `---` to the next is taken for frontmatter.'),
    advice: isRule
      ? msg('Start the file with something other than a rule.')
      : msg('Close the frontmatter before the text starts.'),
    fixes: isRule ? [{ title, safe: false, edits: [{ ...first, text: '' }] }] : [],
  });
}
