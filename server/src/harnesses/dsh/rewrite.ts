// Edits of dsh's YAML that leave the rest of a file as it is.
import type { Files } from '../../files/files';
import type { SourceFile } from '../../files/source-file';
import type { TextEdit } from '../../model/cause';
import type { DataNode, Field } from '../../syntax/data';
import { treeOf } from './yaml-file';

function indentAt(file: SourceFile, offset: number): string {
  return ' '.repeat(offset - file.lineAt(offset).start);
}

/** Adds items after the last of a list; nothing for a list in brackets that has some. */
export function addingItems(
  file: SourceFile,
  list: DataNode,
  lines: readonly string[],
): TextEdit[] | undefined {
  const { text, eol } = file;
  const source = text.slice(list.start, list.end);
  if (source === '[]' && indentAt(file, list.start) === '') {
    return [{ ...file.at(list), text: lines.join(eol) }];
  }
  if (list.kind !== 'list' || !source.startsWith('-')) return undefined;
  const { end } = file.lineAt(list.start + source.trimEnd().length);
  const indent = indentAt(file, list.start);
  const added = lines.map((line) => eol + (line && indent + line)).join('');
  return [{ ...file.at({ start: end, end }), text: added }];
}

/** Adds entries to a patch file, which need not exist. */
export function addingEntries(
  files: Files,
  path: string,
  lines: readonly string[],
): TextEdit[] | undefined {
  const file = files.tryRead(path);
  if (!file) return [{ path, start: 0, end: 0, text: `${lines.join('\n')}\n` }];
  const { root, faults } = treeOf(file);
  return root && faults.length === 0 ? addingItems(file, root, lines) : undefined;
}

/** Removes a field that has its lines to itself. */
export function removing(file: SourceFile, { key, value }: Field): TextEdit[] | undefined {
  const { start } = file.lineAt(key.start);
  if (file.text.slice(start, key.start).trim() !== '') return undefined;
  const last = file.positionAt(start + file.text.slice(start, value.end).trimEnd().length).line;
  return [{ ...file.at({ start, end: file.lineStarts[last + 1] ?? file.text.length }), text: '' }];
}
