// Reads rows from a patch's `insert` or from a preset.
import type { Location } from '../../files/source-file';
import { excerpt, msg, t } from '../../i18n';
import { fieldOf, itemsOf, scalarOf, stringOf, valueAt, type DataNode } from '../../syntax/data';
import { headOf } from '../kit/layers';
import { Config, writtenIn } from './config';
import { isComputed } from './expressions';
import { failing } from './failures';
import { labelOf, PLUGIN_PREFIX, type Row } from './row';
import { checkRowKeys } from './schema';
import type { YamlFile } from './yaml-file';

/** Where a finding about a row or a patch entry goes: its `id`, else its first line. */
export function anchorOf(node: DataNode, { file }: YamlFile): Location {
  const id = valueAt(node, 'id');
  if (id && id.end > id.start) return file.at(id);
  return file.at({ start: node.start, end: Math.min(node.end, file.lineAt(node.start).end) });
}

export function readRows(list: DataNode | undefined, source: YamlFile): Row[] {
  return itemsOf(list).flatMap((node) => {
    const at = anchorOf(node, source);
    const name = stringOf(valueAt(node, 'name'));
    const id = stringOf(valueAt(node, 'id'));
    const row: Row = { id, name: name ?? '', at, configs: [], disabled: false };
    const fail = failing(row, source);
    if (!name) {
      const advice = msg("Add `name: '{0}'`.", PLUGIN_PREFIX + excerpt(id ?? 'persona'));
      fail(at, msg('This row names no plugin.'), { advice });
      return [];
    }
    const isGroup = scalarOf(valueAt(node, 'group')) === true;
    if (isGroup) row.children = [];
    if (isGroup && valueAt(node, 'config')?.kind !== 'list') {
      fail(at, msg("A group's `config` must be a list of rows."));
    }
    applyFields(row, node, source);
    return [row];
  });
}

/** Sets what `node` has of `config` and `disabled`, each as a whole. */
export function applyFields(row: Row, node: DataNode, source: YamlFile): void {
  checkRowKeys(row, node, source);
  const config = writtenIn(source.file, node, 'config');
  if (config && row.children) row.children = readRows(config.value, source);
  else if (config) row.configs.push(new Config(config));

  const disabled = fieldOf(node, 'disabled');
  if (!disabled) return;
  const value = scalarOf(disabled.value);
  row.disabled = value === undefined || Boolean(value);
  row.switchedAt = headOf(source.file, disabled);
  if (isComputed(disabled.value)) {
    source.notes.assumptions.push(
      t('`disabled` of `{0}` is computed at run time. The row is taken to be on.', labelOf(row)),
    );
  } else if (typeof value === 'string' && /^(?:false|no|off)$/i.test(value)) {
    const reason = msg('`{0}` is read as text here, and any text counts as true.', value);
    const advice = msg('Write `false` without quotes.');
    source.notes.warn(row.switchedAt, msg('switch this row off'), reason, { advice });
  }
}
