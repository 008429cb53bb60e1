import type { SourceFile } from '../../files/source-file';
import { skillDocument } from '../skill';
import { Mention } from './mention';

/** A comment, what a tool is limited to, or a name. */
const WORD = /(?<!\S)#.*|\((?:[^()]|\([^()]*\))*\)|([\p{L}\p{N}_*][^\s,，()[\]{}"'\\]*)/gu;

/** The names in a frontmatter field: a list, a text with commas or spaces, or the keys of a map. */
export function listedIn(file: SourceFile, key: string): Mention[] {
  const value = skillDocument(file).field(key)?.value;
  if (!value || (value.kind === 'scalar' && value.value === null)) return [];
  const ranges = value.kind === 'map' ? value.fields.map((field) => field.key) : [value];
  return ranges.flatMap(({ start, end }) =>
    [...file.text.slice(start, end).matchAll(WORD)].flatMap(({ 1: name, index }) =>
      name ? new Mention(file, name, start + index) : [],
    ),
  );
}
