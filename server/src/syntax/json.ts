import * as jsonc from 'jsonc-parser';
import { LIMITS } from '../files/limits';
import { msg } from '../i18n';
import type { DataDocument, DataFault, DataNode, Field, ScalarNode } from './data';

export interface JsonDialect {
  readonly comments?: boolean;
  readonly trailingCommas?: boolean;
}

/** Parses JSON into the tree that YAML gives. Only the first fault is kept: the rest follow it. */
export function parseJson(text: string, dialect: JsonDialect = {}): DataDocument {
  if (nestsTooDeep(text)) {
    const message = msg('The JSON is nested more than {0} levels deep.', LIMITS.nesting);
    return { faults: [{ kind: 'limit', message, start: 0, end: 0 }] };
  }
  const errors: jsonc.ParseError[] = [];
  const tree = jsonc.parseTree(text, errors, {
    disallowComments: !dialect.comments,
    allowTrailingComma: dialect.trailingCommas,
  });
  const faults = errors.slice(0, 1).map(({ error, offset, length }): DataFault => {
    const words = jsonc.printParseErrorCode(error).replace(/\B[A-Z]/g, ' $&');
    const message = msg('The JSON is invalid here: {0}.', words.toLowerCase());
    return { kind: 'syntax', message, ...clamped(text, offset, length) };
  });
  return { root: tree && convert(text, tree), faults };
}

/** The parser recurses, so depth is measured first. A closer of the wrong kind closes nothing. */
function nestsTooDeep(text: string): boolean {
  const scanner = jsonc.createScanner(text, true);
  const closers: string[] = [];
  while (scanner.getPosition() < text.length && closers.length <= LIMITS.nesting) {
    scanner.scan();
    const first = text[scanner.getTokenOffset()];
    if (first === '[' || first === '{') closers.push(first === '[' ? ']' : '}');
    else if (first === closers.at(-1)) closers.pop();
  }
  return closers.length > LIMITS.nesting;
}

function clamped(text: string, offset: number, length: number): { start: number; end: number } {
  const start = Math.min(offset, text.length);
  return { start, end: Math.min(Math.max(start, offset + length), text.length) };
}

function convert(text: string, node: jsonc.Node): DataNode {
  const range = clamped(text, node.offset, node.length);
  const children = node.children ?? [];
  if (node.type === 'array') {
    return { kind: 'list', items: children.map((item) => convert(text, item)), ...range };
  }
  if (node.type === 'object') {
    const fields = children.flatMap(({ children: [key, value] = [] }): Field[] => {
      if (!key || !value) return [];
      const keyRange = clamped(text, key.offset, key.length);
      return [{ name: String(key.value), key: keyRange, value: convert(text, value) }];
    });
    return { kind: 'map', fields, ...range };
  }
  const value = node.value as ScalarNode['value'];
  return typeof value === 'string'
    ? { kind: 'scalar', value, typed: value, style: 'double', ...range }
    : {
        kind: 'scalar',
        value,
        typed: text.slice(range.start, range.end),
        style: 'plain',
        ...range,
      };
}
