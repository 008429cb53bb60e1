// YAML and JSON as one tree whose every value knows where it stands.
import type { Message } from '../i18n';
import type { Range } from '../files/source-file';

interface NodeBase extends Range {
  /** A YAML tag as it was resolved, such as `tag:yaml.org,2002:js`. It is never acted on. */
  readonly tag?: string;
}

export type ScalarStyle = 'plain' | 'single' | 'double' | 'literal' | 'folded';

/** Its range holds the quotes or the block header, but no trailing line break. */
export interface ScalarNode extends NodeBase {
  readonly kind: 'scalar';
  readonly value: string | number | boolean | null;
  /** The value before it was given a type: `1.10` stays `1.10`. */
  readonly typed: string;
  readonly style: ScalarStyle;
}

export interface ListNode extends NodeBase {
  readonly kind: 'list';
  readonly items: readonly DataNode[];
}

export interface Field {
  readonly name: string;
  readonly key: Range;
  readonly value: DataNode;
}

export interface MapNode extends NodeBase {
  readonly kind: 'map';
  readonly fields: readonly Field[];
}

export type DataNode = ScalarNode | ListNode | MapNode;

export interface DataFault extends Range {
  /** `limit`: past one of Preamble's limits, and not read at all. */
  readonly kind: 'syntax' | 'duplicate-key' | 'limit';
  /** A whole sentence. */
  readonly message: Message;
}

/** Parsing never fails: with faults, `root` is as much as could be read. */
export interface DataDocument {
  readonly root?: DataNode;
  readonly faults: readonly DataFault[];
}

export function fieldsOf(node: DataNode | undefined): readonly Field[] {
  return node?.kind === 'map' ? node.fields : [];
}

export function itemsOf(node: DataNode | undefined): readonly DataNode[] {
  return node?.kind === 'list' ? node.items : [];
}

/** Of a key that stands twice, the last. */
export function fieldOf(node: DataNode | undefined, name: string): Field | undefined {
  return fieldsOf(node).findLast((field) => field.name === name);
}

export function valueAt(node: DataNode | undefined, ...names: string[]): DataNode | undefined {
  return names.reduce((current, name) => fieldOf(current, name)?.value, node);
}

export function scalarOf(node: DataNode | undefined): ScalarNode['value'] | undefined {
  return node?.kind === 'scalar' ? node.value : undefined;
}

export function stringOf(node: DataNode | undefined): string | undefined {
  const value = scalarOf(node);
  return typeof value === 'string' ? value : undefined;
}

/** The strings in a list, without its other items. */
export function stringsOf(node: DataNode | undefined): string[] {
  return itemsOf(node).flatMap((item) => stringOf(item) ?? []);
}

export function toPlain(node: DataNode | undefined): unknown {
  if (node?.kind === 'list') return node.items.map(toPlain);
  if (node?.kind !== 'map') return node?.value;
  return Object.fromEntries(node.fields.map(({ name, value }) => [name, toPlain(value)]));
}
