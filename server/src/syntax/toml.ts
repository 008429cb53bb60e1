import * as toml from 'smol-toml';
import { LIMITS } from '../files/limits';
import type { Range } from '../files/source-file';
import { excerpt, t } from '../i18n';
import type { DataDocument, DataFault, DataNode, Field } from './data';

/** Parses TOML into the tree that YAML gives. With a fault there is no tree. */
export function parseToml(text: string): DataDocument {
  try {
    const table = toml.parse(text, { maxDepth: LIMITS.nesting, integersAsBigInt: 'asNeeded' });
    const whole = { start: 0, end: text.length };
    return {
      root: convert(text, table, { ...new Locator(text).read(), value: whole }, 0),
      faults: [],
    };
  } catch (error) {
    if (error instanceof toml.TomlError) return { faults: [syntaxFault(text, error)] };
    if (!(error instanceof TooDeep)) throw error;
    const message = t('The TOML is nested more than {0} levels deep.', LIMITS.nesting);
    return { faults: [{ kind: 'limit', message, start: 0, end: 0 }] };
  }
}

class TooDeep extends Error {}

function syntaxFault(text: string, { message, line, column }: toml.TomlError): DataFault {
  const lineStart = text.split('\n', line - 1).reduce((sum, each) => sum + each.length + 1, 0);
  const start = Math.min(lineStart + column - 1, text.length);
  const words = /: (.*)/.exec(message)?.[1] ?? message;
  return {
    kind: 'syntax',
    message: t('The TOML is invalid here: {0}.', excerpt(words, 160)),
    start,
    end: start + text.slice(start).search(/[\r\n]|$/),
  };
}

/** Where a value and its key stand. A table's are those of the key that first names it. */
interface Place {
  readonly key: Range;
  value: Range;
  /** By key, or by index in a list. */
  readonly inner: Map<string | number, Place>;
}

function placeAt({ start, end }: Range): Place {
  return { key: { start, end }, value: { start, end }, inner: new Map() };
}

function convert(text: string, value: unknown, place: Place, depth: number): DataNode {
  if (depth > LIMITS.nesting) throw new TooDeep();
  const placeOf = (step: string | number): Place => place.inner.get(step) ?? placeAt(place.value);
  if (Array.isArray(value)) {
    const items = value.map((item, index) => convert(text, item, placeOf(index), depth + 1));
    return { kind: 'list', items, ...place.value };
  }
  if (typeof value === 'object' && value !== null && !(value instanceof Date)) {
    const fields = Object.entries(value).map(([name, item]): Field => {
      const inner = placeOf(name);
      return { name, key: inner.key, value: convert(text, item, inner, depth + 1) };
    });
    return { kind: 'map', fields, ...place.value };
  }
  const source = text.slice(place.value.start, place.value.end);
  if (typeof value === 'string') {
    const style = /^(?:"""|''')\r?\n/.test(source)
      ? 'literal'
      : source[0] === '"'
        ? 'double'
        : 'single';
    return { kind: 'scalar', value, typed: value, style, ...place.value };
  }
  const plain = typeof value === 'boolean' ? value : value instanceof Date ? source : Number(value);
  return { kind: 'scalar', value: plain, typed: source, style: 'plain', ...place.value };
}

const STRING = /"""(?:[^\\]|\\[^])*?"{3,5}|'''[^]*?'{3,5}|"(?:[^"\\]|\\.)*"|'[^']*'/y;
const BARE_KEY = /[\w-]+/y;
const BARE_VALUE = /[^\s,\]}#]+(?: \d\d:[^\s,\]}#]+)?/y;
const BLANKS = /\s+|#[^\n]*/y;

/** The library gives no positions, so this finds them, in text that the library has accepted. */
class Locator {
  private at = 0;

  constructor(private readonly text: string) {}

  read(): Place {
    const root = placeAt({ start: 0, end: 0 });
    let table = root;
    while (this.next() !== undefined) {
      if (this.take('[')) table = this.header(root);
      else this.pair(table);
    }
    return root;
  }

  private header(root: Place): Place {
    const isListItem = this.take('[');
    const start = this.at;
    const place = this.key(root);
    const table = isListItem ? placeAt({ start, end: this.at }) : place;
    if (isListItem) place.inner.set(place.inner.size, table);
    while (this.take(']'));
    return table;
  }

  private pair(table: Place): void {
    const place = this.key(table);
    this.take('=');
    this.value(place);
  }

  private key(table: Place): Place {
    let place = table;
    do {
      // A key below a list of tables belongs to its latest table.
      const { inner } = place.inner.get(place.inner.size - 1) ?? place;
      const range = this.token(BARE_KEY);
      const source = this.text.slice(range.start, range.end);
      const name = /^["']/.test(source) ? Object.keys(toml.parse(`${source}=0`)).join() : source;
      place = inner.get(name) ?? placeAt(range);
      inner.set(name, place);
    } while (this.take('.'));
    return place;
  }

  private value(place: Place): void {
    const closer = this.take('[') ? ']' : this.take('{') ? '}' : undefined;
    if (!closer) {
      place.value = this.token(BARE_VALUE);
      return;
    }
    const start = this.at - 1;
    while (this.next() !== undefined && !this.take(closer)) {
      if (closer === '}') {
        this.pair(place);
      } else {
        const item = placeAt(place.key);
        place.inner.set(place.inner.size, item);
        this.value(item);
      }
      this.take(',');
    }
    place.value = { start, end: this.at };
  }

  private token(bare: RegExp): Range {
    this.next();
    const start = this.at;
    if (!this.skip(STRING) && !this.skip(bare)) this.at++;
    return { start, end: this.at };
  }

  private take(character: string): boolean {
    const isThere = this.next() === character;
    if (isThere) this.at++;
    return isThere;
  }

  private next(): string | undefined {
    while (this.skip(BLANKS));
    return this.text[this.at];
  }

  private skip(pattern: RegExp): boolean {
    pattern.lastIndex = this.at;
    const matches = pattern.test(this.text);
    if (matches) this.at = pattern.lastIndex;
    return matches;
  }
}
