// The frontmatter of an `.mdc` rule: lines of `key: value` between two `---`, and no YAML.
import { perFile, type Range, type SourceFile } from '../../files/source-file';

export interface Mdc {
  /** Up to the second `---`, even one in the middle of a line. */
  readonly header: Range;
  readonly bodyStart: number;
}

/** Nothing for a file that does not open with a block. White space may stand before it. */
export const mdcOf = perFile(({ text }): Mdc | undefined => {
  const start = /^\s*---/.exec(text)?.[0].length;
  const end = start === undefined ? -1 : text.indexOf('---', start);
  return start && end >= 0 ? { header: { start, end }, bodyStart: end + 3 } : undefined;
});

/** What follows the last such key, with the items of a list below it and without comments. */
export function valueOf(file: SourceFile, key: string): { text: string; at: Range } | undefined {
  const { start = 0, end = 0 } = mdcOf(file)?.header ?? {};
  const field = new RegExp(`^([ \\t]*${key}[ \\t]*:[ \\t]*)(.*(?:\\r?\\n[ \\t]*- .*)*)`, 'gm');
  const match = [...file.text.slice(start, end).matchAll(field)].at(-1);
  if (!match) return undefined;
  const [, head = '', written = ''] = match;
  const text = written.replace(/(?:^|[ \t])#.*/gm, '').trimEnd();
  const from = start + match.index + head.length;
  return { text, at: { start: from, end: from + text.length } };
}
