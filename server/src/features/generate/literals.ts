// Writes data as source code. Users' text only ever stands inside a string that `quoted` made.
import { Filled, Slot } from './plan';

const WIDTH = 96;

/** A call with keyword arguments, as Python has them. */
export class Call {
  constructor(
    readonly name: string,
    readonly keywords: object,
  ) {}
}

export interface Dialect {
  readonly indent: string;
  readonly words: { readonly true: string; readonly false: string; readonly null: string };
  key(name: string): string;
  slot(slot: Slot): string;
  /** What stands before and after the list of a description's pieces. */
  readonly filled: readonly [string, string];
}

/** A string that Python and TypeScript read alike, on one line, with nothing invisible. It is safe in a comment too. */
export function quoted(text: string): string {
  return JSON.stringify(text).replace(
    /(?=[\0-\uffff])(?:[\p{Cc}\p{Cf}\u2028\u2029]|(?<=\*)\/)/gu,
    (sign) => `\\u${sign.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

/** On one line if it fits, and else with an item on each. */
export function literal(value: unknown, dialect: Dialect, margin = ''): string {
  const inner = (item: unknown): string => literal(item, dialect, margin + dialect.indent);
  const group = (open: string, items: string[], close: string): string => {
    const line = open + items.join(', ') + close;
    if (margin.length + line.length <= WIDTH && !line.includes('\n')) return line;
    return `${open}\n${items.map((item) => `${margin}${dialect.indent}${item},\n`).join('')}${margin}${close}`;
  };
  const pairs = (object: object): [string, unknown][] =>
    Object.entries(object).filter(([, item]) => item !== undefined);
  if (typeof value === 'string') return quoted(value);
  if (typeof value === 'boolean') return dialect.words[`${value}`];
  if (typeof value === 'number' && Number.isFinite(value)) return JSON.stringify(value);
  if (typeof value !== 'object' || value === null) return dialect.words.null;
  if (value instanceof Slot) return dialect.slot(value);
  if (value instanceof Filled)
    return group(dialect.filled[0], value.pieces.map(inner), dialect.filled[1]);
  if (value instanceof Call)
    return group(
      `${value.name}(`,
      pairs(value.keywords).map(([key, item]) => `${key}=${inner(item)}`),
      ')',
    );
  if (Array.isArray(value)) return group('[', value.map(inner), ']');
  return group(
    '{',
    pairs(value).map(([key, item]) => `${dialect.key(key)}: ${inner(item)}`),
    '}',
  );
}
