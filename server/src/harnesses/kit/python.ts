// How programs in Python read files and values.
import { perFile } from '../../files/source-file';
import { MappedText } from '../../model/mapped-text';
import { fieldsOf, itemsOf, type DataNode } from '../../syntax/data';

/** A file as text: without the BOM, and with every line ending as `\n`. */
export const universalText = perFile((file) => MappedText.of(file).replace(/\r\n?/g, '\n'));

/** A YAML value as `str` prints it, or nothing for one that Python takes for false. */
export function pythonText(node: DataNode | undefined): string {
  const isEmpty = node?.kind !== 'scalar' && itemsOf(node).length + fieldsOf(node).length === 0;
  if (!node || isEmpty) return '';
  if (node.kind !== 'scalar') return literal(node);
  if (node.style !== 'plain') return node.typed;
  if (!node.value || /^(?:no|off)$/i.test(node.typed)) return '';
  return /^(?:true|yes|on)$/i.test(node.typed) ? 'True' : node.typed;
}

function literal(node: DataNode): string {
  if (node.kind === 'scalar')
    return typeof node.value === 'string' ? `'${node.value}'` : node.typed;
  if (node.kind === 'list') return `[${node.items.map(literal).join(', ')}]`;
  return `{${node.fields.map(({ name, value }) => `'${name}': ${literal(value)}`).join(', ')}}`;
}
