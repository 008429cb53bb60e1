// The rows and entries of a patch or a preset as they are written, before any is applied.
import type { SourceFile } from '../../files/source-file';
import { itemsOf, stringOf, valueAt, type DataNode } from '../../syntax/data';
import { PLUGIN_PREFIX } from './row';
import { treeOf } from './yaml-file';

/** A row or a patch entry. */
export interface Entry {
  readonly file: SourceFile;
  readonly node: DataNode;
  readonly plugin: string;
}

/** The plugin of a row, or of the shipped row that a patch entry names. */
export function pluginIn(node: DataNode | undefined): string {
  const [name, id = ''] = ['name', 'id'].map((key) => stringOf(valueAt(node, key)));
  if (name !== undefined)
    return name.startsWith(PLUGIN_PREFIX) ? name.slice(PLUGIN_PREFIX.length) : '';
  return /^preset-(?:standard|ptc|minimal|cordis)$/.test(id) ? 'agent-preset' : id;
}

export function entriesIn(file: SourceFile, list = treeOf(file).root): Entry[] {
  return itemsOf(list).flatMap((node) => [
    { file, node, plugin: pluginIn(node) },
    ...[['insert'], ['config'], ['config', 'plugins']].flatMap((keys) => {
      const inner = valueAt(node, ...keys);
      return inner ? entriesIn(file, inner) : [];
    }),
  ]);
}

export function presetsAmong(entries: readonly Entry[]): string[] {
  return entries.flatMap(({ node, plugin }) =>
    plugin === 'agent-preset' ? (stringOf(valueAt(node, 'config', 'id')) ?? []) : [],
  );
}
