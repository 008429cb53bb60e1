// How programs in Python read files and values.
import { perFile } from '../../files/source-file';
import { MappedText } from '../../model/mapped-text';
import { fieldsOf, itemsOf, type DataNode, type ScalarNode } from '../../syntax/data';

/** A file as text: without the BOM, and with every line ending as `\n`. */
export const universalText = perFile((file) => MappedText.of(file).replace(/\r\n?/g, '\n'));

/** The plain values that YAML 1.1 does not take for strings, each with how Python prints it. */
const TYPES: readonly [RegExp, (typed: string) => string][] = [
  [/^(?:|~|[Nn]ull|NULL)$/, () => 'None'],
  [/^(?:[Yy]es|YES|[Tt]rue|TRUE|[Oo]n|ON)$/, () => 'True'],
  [/^(?:[Nn]o|NO|[Ff]alse|FALSE|[Oo]ff|OFF)$/, () => 'False'],
  [/^0[0-7]+$/, (typed) => String(BigInt(`0o${typed}`))],
  [
    /^(?:0x[\da-fA-F]+|[-+]?(?:0|[1-9][\d_]*))$/,
    (typed) => String(BigInt(typed.replace(/_/g, ''))),
  ],
  [/^[-+]?\d+\.\d*$/, (typed) => String(Number(typed)).replace(/^-?\d+$/, '$&.0')],
];

function nonString({ style, typed }: ScalarNode): string | undefined {
  return style === 'plain' ? TYPES.find(([form]) => form.test(typed))?.[1](typed) : undefined;
}

/** The value, if PyYAML reads it as a string. */
export function pythonString(node: DataNode | undefined): string | undefined {
  return node?.kind === 'scalar' && nonString(node) === undefined ? node.typed : undefined;
}

/** Whether PyYAML reads this text as a string when it has no quotes. */
export function isPlainString(typed: string): boolean {
  return !TYPES.some(([form]) => form.test(typed));
}

export function isNone(node: DataNode | undefined): boolean {
  return !node || (node.kind === 'scalar' && nonString(node) === 'None');
}

/** A YAML value as `str` prints it. */
export function printed(node: DataNode): string {
  return pythonString(node) ?? literal(node);
}

/** The same, or nothing for a value that Python takes for false. */
export function pythonText(node: DataNode | undefined): string {
  const isEmpty = node?.kind !== 'scalar' && itemsOf(node).length + fieldsOf(node).length === 0;
  if (!node || isEmpty) return '';
  return pythonString(node) ?? literal(node).replace(/^(?:None|False|0|0\.0)$/, '');
}

function literal(node: DataNode): string {
  if (node.kind === 'scalar') return nonString(node) ?? quoted(node.typed);
  if (node.kind === 'list') return `[${node.items.map(literal).join(', ')}]`;
  return `{${node.fields.map(({ name, value }) => `${quoted(name)}: ${literal(value)}`).join(', ')}}`;
}

function quoted(text: string): string {
  const inner = JSON.stringify(text).slice(1, -1);
  if (text.includes("'") && !text.includes('"')) return `"${inner}"`;
  return `'${inner.replaceAll('\\"', '"').replaceAll("'", "\\'")}'`;
}
