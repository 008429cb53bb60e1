import type { AST, ParseError } from 'toml-eslint-parser';
import { LIMITS } from '../files/limits';
import type { Range } from '../files/source-file';
import { excerpt, msg } from '../i18n';
import { toml } from '../packages';
import type { DataDocument, DataFault, DataNode, Field } from './data';

type Entry = AST.TOMLKeyValue | AST.TOMLTable;

/** A table or a list of tables, which later lines may add to. */
type Open = DataNode & ({ kind: 'map'; fields: Field[] } | { kind: 'list'; items: Open[] });

class TooDeep extends Error {}

/** Parses TOML into the tree that YAML gives. With a fault there is no tree. */
export function parseToml(text: string): DataDocument {
  try {
    const [{ body }] = toml().parseTOML(text, { tomlVersion: '1.1' }).body;
    return { root: tableOf(text, body, { start: 0, end: text.length }, 0), faults: [] };
  } catch (error) {
    if (error instanceof toml().ParseError) return { faults: [syntaxFault(text, error)] };
    // The library recurses too, and has no limit of its own.
    if (!(error instanceof TooDeep || error instanceof RangeError)) throw error;
    const message = msg('The TOML is nested more than {0} levels deep.', LIMITS.nesting);
    return { faults: [{ kind: 'limit', message, start: 0, end: 0 }] };
  }
}

function syntaxFault(text: string, { message, index: start }: ParseError): DataFault {
  const words = excerpt(message.charAt(0).toLowerCase() + message.slice(1), 160);
  const end = start + text.slice(start).search(/[\r\n]|$/);
  return { kind: 'syntax', message: msg('The TOML is invalid here: {0}.', words), start, end };
}

function rangeOf({ range: [start, end] }: AST.TOMLNode): Range {
  return { start, end };
}

function tableOf(text: string, entries: readonly Entry[], range: Range, depth: number): DataNode {
  const root: Open = { kind: 'map', fields: [], ...range };
  const byName = new Map<Open, Map<string, Open>>();

  /** A table stands where it is first named. A key below a list belongs to its latest table. */
  function enter(table: Open, key: AST.TOMLKey['keys'][number], isList = false): Open {
    const known = byName.get(table) ?? new Map<string, Open>();
    const at = rangeOf(key);
    let value = known.get(nameOf(key));
    if (!value) {
      value = isList ? { kind: 'list', items: [], ...at } : { kind: 'map', fields: [], ...at };
      byName.set(table, known.set(nameOf(key), value));
      if (table.kind === 'map') table.fields.push({ name: nameOf(key), key: at, value });
    }
    if (value.kind === 'map') return value;
    if (isList) value.items.push({ kind: 'map', fields: [], ...at });
    return value.items[value.items.length - 1] ?? value;
  }

  function add(top: Open, entry: Entry, above: number): void {
    const { keys } = entry.key;
    const below = above + keys.length;
    if (below > LIMITS.nesting) throw new TooDeep();
    const last = keys[keys.length - 1] as (typeof keys)[number];
    const table = keys.slice(0, -1).reduce((outer, key) => enter(outer, key), top);
    if (entry.type === 'TOMLTable') {
      const inner = enter(table, last, entry.kind === 'array');
      for (const pair of entry.body) add(inner, pair, below);
    } else if (table.kind === 'map') {
      const value = valueOf(text, entry.value, below);
      table.fields.push({ name: nameOf(last), key: rangeOf(last), value });
    }
  }

  for (const entry of entries) add(root, entry, depth);
  return root;
}

function nameOf(key: AST.TOMLBare | AST.TOMLQuoted): string {
  return key.type === 'TOMLBare' ? key.name : key.value;
}

function valueOf(text: string, node: AST.TOMLContentNode, depth: number): DataNode {
  if (depth > LIMITS.nesting) throw new TooDeep();
  const range = rangeOf(node);
  if (node.type === 'TOMLInlineTable') return tableOf(text, node.body, range, depth);
  if (node.type === 'TOMLArray') {
    const items = node.elements.map((item) => valueOf(text, item, depth + 1));
    return { kind: 'list', items, ...range };
  }
  const source = text.slice(range.start, range.end);
  if (node.kind !== 'string') {
    const value = node.value instanceof Date ? source : node.value;
    return { kind: 'scalar', value, typed: source, style: 'plain', ...range };
  }
  const quoted = node.style === 'basic' ? 'double' : 'single';
  const style = /^(?:"""|''')\r?\n/.test(source) ? 'literal' : quoted;
  return { kind: 'scalar', value: node.value, typed: node.value, style, ...range };
}
