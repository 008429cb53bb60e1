import type { Location } from '../../files/source-file';
import { excerpt, msg, type Message } from '../../i18n';
import { didYouMeanAny } from '../../model/candidates';
import type { Details } from '../../model/cause';
import type { Session } from '../../model/session';
import { fieldOf, itemsOf, stringOf, valueAt, type DataNode } from '../../syntax/data';
import { nearest } from '../../syntax/nearest';
import type { Notes } from '../kit/notes';
import type { Scope } from './expressions';
import { personaSections } from './releases';
import type { Row } from './row';
import { anchorOf, applyFields, readRows } from './rows';
import { checkTags, PROMPT_PLUGINS } from './schema';
import { readYaml, type YamlFile } from './yaml-file';

export const PATCH_FILE = 'cordis.patch.yml';

/** Nothing if it is missing, or no list. Whatever dsh cannot parse in it is a refusal. */
export function readPatch(
  session: Session,
  path: string,
  scope: Scope,
  notes: Notes,
): YamlFile | undefined {
  const source = readYaml(session, path, scope, notes);
  if (!source) return undefined;
  const { file, root } = source;
  if (root?.kind !== 'list') {
    const advice = msg('Start each entry with `- id:`, or write `[]` for none.');
    notes.refuse(file.firstLine(), msg('A patch file must hold a list of entries.'), { advice });
    return undefined;
  }
  checkTags(root, source);
  for (const entry of root.items) {
    if (entry.kind !== 'map') {
      notes.refuse(anchorOf(entry, source), msg('An entry must be a map with `id` or `insert`.'));
    } else if (valueAt(entry, 'insert')?.kind === 'map') {
      notes.refuse(anchorOf(entry, source), msg('`insert` must be a list of rows.'));
    }
  }
  return source;
}

/** A profile's rows while patches are applied to them. */
export class PatchedRows {
  readonly rows: Row[] = [];
  /** The entries of the user's own patches that changed each row. */
  readonly entries = new Map<Row, Location[]>();
  private readonly byId = new Map<string, Row>();

  /** Adds the rows of a shipped bundle, or lays them over those of the same id. */
  applyShipped(rows: readonly Row[]): void {
    for (const row of rows) {
      const earlier = this.byId.get(row.id ?? '');
      if (earlier && !earlier.at) {
        earlier.configs.push(...row.configs);
        if (row.disabled) Object.assign(earlier, { disabled: true, switchedAt: undefined });
      } else {
        this.rows.push(row);
        this.index([row]);
      }
    }
  }

  /** A bundle may be meant for several profiles, so its entries are not held against this one. */
  apply(source: YamlFile, isBundle = false): void {
    for (const entry of itemsOf(source.root)) {
      if (itemsOf(valueAt(entry, 'insert')).length > 0) this.insert(entry, source);
      else if (entry.kind === 'map' && !fieldOf(entry, 'insert'))
        this.change(entry, source, isBundle);
    }
  }

  private insert(entry: DataNode, source: YamlFile): void {
    const id = stringOf(valueAt(entry, 'id'));
    const target = id ? this.byId.get(id) : undefined;
    const list = id ? target?.children : this.rows;
    if (target && !list) {
      const reason = msg(
        '`{0}` is not a group, so no row can be inserted in it.',
        excerpt(id ?? ''),
      );
      this.skip(entry, source, reason, { advice: msg('Remove the `id` beside `insert`.') });
    }
    if (!list) return;
    const rows = readRows(valueAt(entry, 'insert'), source);
    for (const row of rows) list.push(row);
    this.index(rows);
  }

  private change(entry: DataNode, source: YamlFile, isBundle: boolean): void {
    const id = valueAt(entry, 'id');
    if (id?.kind !== 'scalar' || !id.value) {
      const advice = msg('Name the row to change with `id`, or put a new row under `insert`.');
      return this.skip(entry, source, msg('It has no `id`.'), { advice });
    }
    const row = this.byId.get(id.typed);
    if (!row) return this.explainUnknown(id.typed, entry, source);
    const name = stringOf(valueAt(entry, 'name'));
    if (name && name !== row.name) {
      const reason = msg("Its `name` is not that row's plugin, `{0}`.", excerpt(row.name));
      return this.skip(entry, source, reason, { advice: msg('Remove the `name`.') });
    }
    applyFields(row, entry, source);
    if (!isBundle)
      this.entries.set(row, [...(this.entries.get(row) ?? []), anchorOf(entry, source)]);
  }

  /** Other plugins bring ids of their own, so only a near miss is a fault. */
  private explainUnknown(id: string, entry: DataNode, source: YamlFile): void {
    const bare = id.replace(/^(?:@deepseek-ai\/)?dsh-/, '');
    const meant = nearest(bare, PROMPT_PLUGINS, bare.length > 11 ? 2 : 1);
    if (meant === 'persona' && bare === meant) {
      const reason = msg('The `persona` row belongs to a preset, which no patch reaches.');
      const advice = msg(
        'Put the row in a preset of your own, or set `{0}` of `system-prompt`.',
        personaSections(source.release)[0].keys['system-prompt'],
      );
      this.skip(entry, source, reason, { advice });
    } else if (meant && meant !== 'persona' && meant !== id) {
      const reason = msg('No row has the id `{0}`.', excerpt(id));
      this.skip(entry, source, reason, didYouMeanAny(anchorOf(entry, source), [meant]));
    }
  }

  private skip(entry: DataNode, source: YamlFile, reason: Message, details: Details): void {
    source.notes.warn(anchorOf(entry, source), msg('skip this entry'), reason, details);
  }

  private index(rows: readonly Row[]): void {
    for (const row of rows) {
      if (row.id) this.byId.set(row.id, row);
      this.index(row.children ?? []);
    }
  }
}
