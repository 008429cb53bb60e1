// How a path is written in each place, so that a space, `#` or `(` in it does no harm.
import type { Range, SourceFile } from '../../files/source-file';
import { escapedForLink, markdownOf } from '../../syntax/markdown';
import type { Mention } from '../../syntax/mentions';
import { quoted } from '../../syntax/yaml-write';

/** The text for `next`, in place of a mention. */
export type Spelling = (file: SourceFile, at: Mention, next: string) => string;

const PLAIN = /^[\p{L}\p{N}_./@+-]*$/u;

/** With the leading `./` and the closing `/` that the old one has. */
export function shapedLike(old: string, next: string): string {
  const lead = old.startsWith('./') && !/^\.\.?(?:\/|$)/.test(next) ? './' : '';
  return lead + next + (old.endsWith('/') ? '/' : '');
}

/** A step that stays keeps its own escapes. */
export const asLink: Spelling = (file, { target, start, end }, next) => {
  const steps = file.text.slice(start, end).split('/');
  const spellings = new Map(target.split('/').map((step, index) => [step, steps[index]]));
  return next
    .split('/')
    .map((step) => spellings.get(step) ?? escapedForLink(step))
    .join('/');
};

/** An import must start with an ASCII letter or a dot. */
export const asImport: Spelling = (_file, _at, next) =>
  next.replace(/^(?![a-z./])/i, './').replaceAll(' ', '\\ ');

export const asIs: Spelling = (_file, _at, next) => next;

/** As a word of a command, of a sentence or of a list in the frontmatter. */
export const asWord: Spelling = (file, at, next) => {
  const before = file.text.slice(file.lineAt(at.start).start, at.start);
  if (PLAIN.test(next) || isBetween(file, at, '`"\'')) return next;
  if (file.path.endsWith('.json')) return `'${next}'`;
  if (/^[^"]*(?:"[^"]*"[^"]*)*"[^"]*$/.test(before)) return next;
  if (at.place === 'frontmatter') return /(?:[:-] |[[,] ?)$/.test(before) ? quoted(next) : next;
  const code = markdownOf(file).codeAt(at.start);
  return code ? `"${next}"` : `\`${next}\``;
};

/** As a whole value in YAML, whose range leaves out any quotes. */
export function asScalar(file: SourceFile, at: Range, next: string): string {
  if (isBetween(file, at, "'")) return next.replaceAll("'", "''");
  if (isBetween(file, at, '"')) return JSON.stringify(next).slice(1, -1);
  return PLAIN.test(next.replace(/(?<=.)\*/g, '')) && !next.startsWith('@') ? next : quoted(next);
}

function isBetween({ text }: SourceFile, { start, end }: Range, marks: string): boolean {
  const mark = text.charAt(start - 1);
  return mark !== '' && marks.includes(mark) && text[end] === mark;
}
