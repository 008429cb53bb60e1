// dsh is a list of plugin rows.
import type { Location } from '../../files/source-file';
import { excerpt, type Message } from '../../i18n';
import { Config } from './config';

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
  /** The user's `disabled` field, or the fault. */
  switchedAt?: Location;
  /** Why dsh goes on without it. It is then disabled too. */
  failure?: Message;
  /** Set where a later row with its id runs in its place. */
  isReplaced?: boolean;
  /** The rows of a group. */
  children?: Row[];
}

export function configOf(row: Row | undefined): Config {
  return row?.configs.at(-1) ?? new Config();
}

/** Its name without the vendor's prefix; empty for another maker's plugin. */
export function pluginOf({ name }: Row): string {
  return name.startsWith(PLUGIN_PREFIX) ? name.slice(PLUGIN_PREFIX.length) : '';
}

export function rowOf(rows: readonly Row[], plugin: string): Row | undefined {
  return rows.find((row) => pluginOf(row) === plugin);
}

export function labelOf({ id, name }: Row): string {
  return excerpt(id ?? name);
}

/** The rows without their groups, and without those that are replaced. Those of a disabled group are disabled. */
export function flatten(rows: readonly Row[]): Row[] {
  return rows.flatMap((row) => {
    if (row.isReplaced) return [];
    if (!row.children) return [row];
    const { disabled, switchedAt } = row;
    return flatten(row.children).map((each) =>
      disabled ? { ...each, disabled, switchedAt } : each,
    );
  });
}
