// Memoisation that knows what each result read, and forgets just the results that a change reaches.
import { indexBy } from '../lists';

/** Names a family of memoised results. Any object or function that lives as long as they do. */
export type Query = object;

type Table = Map<string, Cell>;

interface Cell {
  readonly table: Table;
  readonly key: string;
  readonly compute: () => unknown;
  /** With this, a change recomputes the cell, and spreads only if the result is another one. */
  readonly same?: (before: unknown, after: unknown) => boolean;
  onChange?: (before: unknown, after: unknown) => void;
  onEvict?: () => void;
  value?: unknown;
  failed: boolean;
  sources: Cell[];
  readers?: Set<Cell>;
}

interface Index {
  readonly buckets: Map<string, string[]>;
  readonly signals: Table;
}

/** How many changes an unread cell outlives. Half-typed paths would pile up otherwise. */
const ORPHAN_LIFETIME = 200;
const nothing = (): undefined => undefined;

export class Graph {
  private readonly tables = new Map<Query, Table>();
  /** In place of `tables` where nothing changes: a cell is larger than most results. */
  private readonly results = new Map<Query, Map<string, unknown>>();
  private readonly stale = new Set<Cell>();
  private readonly orphans = new Map<Cell, number>();
  private running: Cell | undefined;
  private changes = 0;

  /** A graph that is not `live` caches without the cost of tracking, for a run with no changes. */
  constructor(private readonly live: boolean) {}

  memo<T>(query: Query, key: string, compute: () => T, same?: (a: T, b: T) => boolean): T {
    if (!this.live) return this.once(query, key, compute);
    if (!this.running) this.settle();
    let table = this.tables.get(query);
    if (!table) this.tables.set(query, (table = new Map()));
    return this.read(table, key, compute, same as Cell['same']) as T;
  }

  /**
   * The items whose name is `name`, in their order. When one item's name changes, only those who
   * asked for its old or its new name are affected, however many items there are.
   */
  named(
    query: Query,
    key: string,
    items: () => readonly string[],
    nameOf: (item: string) => string | undefined,
    name: string,
  ): readonly string[] {
    if (!this.live) return this.once(query, key, () => indexBy(items(), nameOf)).get(name) ?? [];
    const index = this.memo(query, key, () => this.buildIndex(items(), nameOf));
    this.read(index.signals, name, nothing);
    return index.buckets.get(name) ?? [];
  }

  /** `memo` for a result that is only asked for again after a change. */
  whileLive<T>(query: Query, key: string, compute: () => T, same?: (a: T, b: T) => boolean): T {
    return this.live ? this.memo(query, key, compute, same) : compute();
  }

  /** A result that is known already. */
  peek<T>(query: Query, key: string): T | undefined {
    if (!this.live) return this.results.get(query)?.get(key) as T | undefined;
    if (!this.running) this.settle();
    return this.has(query, key) ? this.memo<T | undefined>(query, key, nothing) : undefined;
  }

  keysOf(query: Query): string[] {
    return [...((this.live ? this.tables : this.results).get(query)?.keys() ?? [])];
  }

  has(query: Query, key: string): boolean {
    return this.tables.get(query)?.has(key) ?? false;
  }

  /** Says that the world outside may give this cell another result now. */
  invalidate(query: Query, key: string): void {
    const cell = this.tables.get(query)?.get(key);
    if (cell) this.disturb([cell]);
  }

  /** Drops what nobody has read for a while. Call it once for each change. */
  sweep(): void {
    this.changes++;
    for (const [cell, since] of this.orphans) {
      if (this.changes - since < ORPHAN_LIFETIME) break;
      this.orphans.delete(cell);
      if (!cell.readers?.size) this.evict(cell);
    }
  }

  private once<T>(query: Query, key: string, compute: () => T): T {
    let results = this.results.get(query);
    if (!results) this.results.set(query, (results = new Map()));
    let result = results.get(key);
    if (result === undefined && !results.has(key)) results.set(key, (result = compute()));
    return result as T;
  }

  private read(table: Table, key: string, compute: () => unknown, same?: Cell['same']): unknown {
    let cell = table.get(key);
    if (!cell) {
      cell = { table, key, compute, same, failed: false, sources: [] };
      this.run(cell);
      table.set(key, cell);
    }
    const reader = this.running;
    if (reader && !cell.readers?.has(reader)) {
      (cell.readers ??= new Set()).add(reader);
      reader.sources.push(cell);
    }
    if (cell.failed) throw cell.value;
    return cell.value;
  }

  private run(cell: Cell): void {
    const outer = this.running;
    this.running = cell;
    try {
      cell.value = cell.compute();
      cell.failed = false;
    } catch (error) {
      // Kept like a result, so that whoever catches it still depends on its cause.
      cell.value = error;
      cell.failed = true;
    } finally {
      this.running = outer;
    }
  }

  private settle(): void {
    for (const cell of this.stale) {
      this.stale.delete(cell);
      const before = cell.failed ? undefined : cell.value;
      const failedBefore = cell.failed;
      this.unlink(cell);
      this.run(cell);
      if (!failedBefore && !cell.failed && cell.same?.(before, cell.value)) {
        cell.value = before;
      } else {
        cell.onChange?.(before, cell.failed ? undefined : cell.value);
        this.disturb([...(cell.readers ?? [])]);
      }
    }
  }

  private disturb(queue: Cell[]): void {
    for (let cell = queue.pop(); cell; cell = queue.pop()) {
      if (cell.same && (cell.onChange || cell.readers?.size)) {
        if (cell.table.get(cell.key) === cell) this.stale.add(cell);
      } else {
        for (const reader of cell.readers ?? []) queue.push(reader);
        this.evict(cell);
      }
    }
  }

  private evict(cell: Cell): void {
    if (cell.table.get(cell.key) !== cell) return;
    cell.table.delete(cell.key);
    cell.readers = undefined;
    this.stale.delete(cell);
    this.orphans.delete(cell);
    this.unlink(cell);
    cell.onEvict?.();
  }

  private unlink(cell: Cell): void {
    for (const source of cell.sources) {
      if (source.readers?.delete(cell) && source.readers.size === 0) {
        this.orphans.delete(source);
        this.orphans.set(source, this.changes);
      }
    }
    cell.sources = [];
  }

  private buildIndex(
    items: readonly string[],
    nameOf: (item: string) => string | undefined,
  ): Index {
    const index: Index = { buckets: new Map(), signals: new Map() };
    const watchers: Table = new Map();
    const rank = new Map(items.map((item, position) => [item, position]));
    const rebucket = (name: unknown, change: (bucket: string[]) => string[]): void => {
      if (typeof name !== 'string') return;
      const bucket = change(index.buckets.get(name) ?? []);
      if (bucket.length > 0) index.buckets.set(name, bucket);
      else index.buckets.delete(name);
      const signal = index.signals.get(name);
      if (signal) this.disturb([signal]);
    };
    for (const item of items) {
      // The index does not read its watchers, so one that changes leaves the index standing.
      const watcher: Cell = {
        table: watchers,
        key: item,
        compute: () => nameOf(item),
        same: Object.is,
        onChange: (before, after) => {
          rebucket(before, (bucket) => bucket.filter((other) => other !== item));
          rebucket(after, (bucket) =>
            [...bucket, item].sort((a, b) => (rank.get(a) ?? 0) - (rank.get(b) ?? 0)),
          );
        },
        failed: false,
        sources: [],
      };
      this.run(watcher);
      watchers.set(item, watcher);
      rebucket(watcher.value, (bucket) => (bucket.push(item), bucket));
    }
    if (this.running) this.running.onEvict = () => watchers.forEach((cell) => this.evict(cell));
    return index;
  }
}
