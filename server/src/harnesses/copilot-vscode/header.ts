// Frontmatter as VS Code reads it. It never rejects a file: every value is text, the first of two
// equal keys wins, and reading ends without a word at the first line that it cannot place.
import { perFile, type SourceFile } from '../../files/source-file';
import { MappedText } from '../../model/mapped-text';
import { scalarText } from '../../model/scalar-text';
import { itemsOf, type DataNode, type Field, type ScalarNode } from '../../syntax/data';
import { linesOf, readValue, type Line } from './values';

export interface Header {
  readonly fields: readonly Field[];
  /** The end of the file, if the block is never closed. */
  readonly bodyStart: number;
  /** Whether it holds lines that are never reached. */
  readonly isBrokenOff: boolean;
}

const OPENING = /^---[^\S\r\n]*(?:\r\n?|\n|$)/;
const CLOSING = /(?<=[\r\n])---[^\S\r\n]*(?:\r\n?|\n|$)/;
/** The dashes of a list, and a key. Either may be absent. */
const LEAD = /^((?:-(?:[ \t]+|$))*)(?:("[^"]*"|'[^']*'|[^\s"'[{#](?:(?![ \t]#).)*?):(?:[ \t]+|$))?/;

/** Nothing unless `---` is the very first line, without even a BOM before it. */
export const headerOf = perFile(({ text, hasBom }): Header | undefined => {
  const start = hasBom ? undefined : OPENING.exec(text)?.[0].length;
  if (start === undefined) return undefined;
  const close = CLOSING.exec(text);
  const end = close?.index ?? text.length;
  return {
    ...readFields(linesOf(text, { start, end })),
    bodyStart: end + (close?.[0].length ?? 0),
  };
});

/** What lies deeper than a field's own list is read only to find where it ends. */
function readFields(lines: readonly Line[]): Omit<Header, 'bodyStart'> {
  const fields: { name: string; key: Field['key']; value: DataNode }[] = [];
  let top: number | undefined;
  /** The indentation of the last key or dash, if its value has yet to come. */
  let waiting: number | undefined;
  /** The items below the last field, as long as its value goes on there. */
  let below: DataNode[] | undefined;
  for (let index = 0, line; (line = lines[index]); index++) {
    if (/^(?:[#%]|$)/.test(line.text)) continue;
    const { indent, start } = line;
    const [lead = '', dashes = '', key] = LEAD.exec(line.text) ?? [];
    top ??= indent;
    const isNested = !!below && (indent > top || !!dashes);
    const isValue = !lead && waiting !== undefined && indent > waiting;
    if (indent < top || !(isValue || (isNested ? lead : key && !dashes)))
      return { fields, isBrokenOff: true };
    const parent = isValue ? (waiting ?? 0) : indent + (key ? dashes.length : 0);
    const { node, last, hasRest } = readValue(lines, index, lead.length, parent);
    const isEmpty = node.start === node.end;
    const field = fields.at(-1);
    if (key && !isNested) {
      const name = key.trimEnd().replace(/^(["'])(.*)\1$/, '$2');
      fields.push({ name, key: { start, end: start + key.length }, value: node });
      below = isEmpty ? [] : undefined;
    } else if (field && below) {
      const isFirst = field.value.start === field.value.end;
      const range = { start: isFirst ? start : field.value.start, end: node.end };
      if (dashes && !key) below.push(node);
      if (isFirst && isValue) [field.value, below] = [node, undefined];
      else if (isFirst ? dashes : field.value.kind === 'list')
        field.value = { kind: 'list', items: below, ...range };
      else field.value = { kind: 'map', fields: [], ...range };
    }
    if (hasRest) return { fields, isBrokenOff: true };
    waiting = isEmpty ? parent : undefined;
    index = last;
  }
  return { fields, isBrokenOff: false };
}

export function fieldIn(file: SourceFile, name: string): Field | undefined {
  return headerOf(file)?.fields.find((field) => field.name === name);
}

/** Empty for a list, a map and a field that is absent. */
export function textIn(file: SourceFile, name: string): MappedText {
  const node = fieldIn(file, name)?.value;
  return node?.kind === 'scalar' && node.typed ? scalarText(file, node) : MappedText.EMPTY;
}

/** The items of a list, or the one value. */
export function listIn(file: SourceFile, name: string): string[] | undefined {
  const node = fieldIn(file, name)?.value;
  if (!node || node.kind === 'map') return undefined;
  return [node, ...itemsOf(node)]
    .filter((each): each is ScalarNode => each.kind === 'scalar')
    .map(({ typed }) => typed);
}
