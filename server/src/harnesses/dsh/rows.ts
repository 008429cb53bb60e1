// dsh is a list of plugin rows. This reads them from a patch's `insert` or from a preset.
import { fieldOf, itemsOf, scalarOf, stringOf, type DataNode } from '../../syntax/data';
import { parseYaml } from '../../syntax/yaml';
import type { Files } from '../../files/files';
import { perFile, type Location, type SourceFile } from '../../files/source-file';
import { excerpt, t } from '../../i18n';
import { describeFault } from '../../model/unreadable';
import { Config, headOf, type Written } from './config';
import { isExpression, valueOf, type Scope } from './expressions';
import type { Report } from './report';
import { checkRowKeys } from './schema';

export const PLUGIN_PREFIX = '@deepseek-ai/dsh-';

export interface Row {
  readonly id?: string;
  /** The plugin's package. */
  readonly name: string;
  /** Where the user wrote the row. A shipped one has no place. */
  readonly at?: Location;
  /** The configs that it has had, of which the last counts. */
  readonly configs: Config[];
  disabled: boolean;
  /** The user's `disabled` field. */
  switchedAt?: Location;
  /** The rows of a group. */
  children?: Row[];
}

/** A file of rows that is being read. */
export interface RowSource {
  readonly file: SourceFile;
  readonly scope: Scope;
  readonly report: Report;
}

export function shippedRow(id: string, config?: Config, disabled = false): Row {
  return { id, name: PLUGIN_PREFIX + id, configs: [config ?? new Config()], disabled };
}

export function configOf(row: Row | undefined): Config {
  return row?.configs.at(-1) ?? new Config();
}

export function isPlugin(row: Row, plugin: string): boolean {
  return row.name === PLUGIN_PREFIX + plugin;
}

/** The rows without their groups. Those of a disabled group are disabled. */
export function flatten(rows: readonly Row[]): Row[] {
  return rows.flatMap((row) => {
    if (!row.children) return [row];
    const { disabled, switchedAt } = row;
    return flatten(row.children).map((each) =>
      disabled ? { ...each, disabled, switchedAt } : each,
    );
  });
}

const documentOf = perFile(({ text }) => parseYaml(text));

/** One of dsh's YAML files. Nothing if it is missing or broken; broken, it stops dsh. */
export function readYaml(
  files: Files,
  path: string,
  report: Report,
): { file: SourceFile; root?: DataNode } | undefined {
  const file = files.read(path);
  if (file.fault === 'missing' || file.fault === 'broken-link') return undefined;
  if (report.refusals.some(({ at }) => at?.path === path)) return undefined;
  report.configFiles.push(path);
  if (file.fault) return void report.refuse({ path, start: 0, end: 0 }, describeFault(file));
  const { root, faults } = documentOf(file);
  const [fault] = faults;
  if (!fault) return { file, root };
  const at = file.at(fault);
  if (fault.kind !== 'limit') {
    return void report.refuse(at, t('This file is not valid YAML. {0}', fault.message));
  }
  report.refusals.push({ at, message: fault.message });
  report.causes.push({ code: 'limit', at, severity: 'error', reason: fault.message });
  return undefined;
}

function written(node: DataNode, name: string, source: RowSource): Written | undefined {
  const field = fieldOf(node, name);
  return field && { ...field, file: source.file, scope: source.scope };
}

/** Where a finding about a row or a patch entry goes: its `id`, else its first line. */
export function anchorOf(node: DataNode, { file }: RowSource): Location {
  const id = fieldOf(node, 'id')?.value;
  if (id && id.end > id.start) return file.at(id);
  return file.at({ start: node.start, end: Math.min(node.end, file.lineAt(node.start).end) });
}

export function readRows(list: DataNode | undefined, source: RowSource): Row[] {
  return itemsOf(list).flatMap((node) => {
    const at = anchorOf(node, source);
    const name = stringOf(fieldOf(node, 'name')?.value);
    const id = stringOf(fieldOf(node, 'id')?.value);
    if (!name) {
      const advice = t("Add `name: '{0}'`.", PLUGIN_PREFIX + excerpt(id ?? 'persona'));
      source.report.refuse(at, t('This row names no plugin.'), { advice });
      return [];
    }
    const isGroup = scalarOf(fieldOf(node, 'group')?.value) === true;
    const row: Row = { id, name, at, configs: [], disabled: false };
    if (isGroup) row.children = [];
    if (isGroup && fieldOf(node, 'config')?.value.kind !== 'list') {
      source.report.refuse(at, t("A group's `config` must be a list of rows."));
    }
    applyFields(row, node, source);
    return [row];
  });
}

/** Sets what `node` has of `config` and `disabled`, each as a whole. */
export function applyFields(row: Row, node: DataNode, source: RowSource): void {
  checkRowKeys(row, node, source);
  const config = written(node, 'config', source);
  if (config && row.children) row.children = readRows(config.value, source);
  else if (config) row.configs.push(new Config({}, config));

  const disabled = written(node, 'disabled', source);
  if (!disabled) return;
  const value = valueOf(disabled.value, source.scope);
  const isUnknown = value === undefined && isExpression(disabled.value);
  row.disabled = value === undefined ? !isUnknown : Boolean(value);
  row.switchedAt = headOf(disabled);
  if (isUnknown) {
    source.report.assumptions.push(
      t('`disabled` of `{0}` is computed at run time. The row is taken to be on.', labelOf(row)),
    );
  } else if (typeof value === 'string' && /^(?:false|no|off)$/i.test(value)) {
    const reason = t('`{0}` is read as text here, and any text counts as true.', value);
    const advice = t('Write `false` without quotes.');
    source.report.warn(row.switchedAt, t('switch this row off'), reason, { advice });
  }
}

export function labelOf({ id, name }: Row): string {
  return excerpt(id ?? name);
}
