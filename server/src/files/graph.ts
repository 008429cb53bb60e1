// Memoisation that knows what each result read, and forgets just the results that a change reaches.

/** Names a family of memoised results. Any object or function that lives as long as they do. */
export type Query = object;

type Table = Map<string, Cell>;

interface Cell {
  readonly table: Table;
  readonly key: string;
  readonly compute: () => unknown;
  /** With this, a change recomputes the cell, and spreads only if the result is another one. */
  readonly same?: (before: unknown, after: unknown) => boolean;
  value?: unknown;
  failed: boolean;
  sources: Cell[];
  readers?: Set<Cell>;
}

/** How many changes an unread cell outlives. Half-typed paths would pile up otherwise. */
const ORPHAN_LIFETIME = 200;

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
        this.disturb([...(cell.readers ?? [])]);
      }
    }
  }

  private disturb(queue: Cell[]): void {
    for (let cell = queue.pop(); cell; cell = queue.pop()) {
      if (cell.same && cell.readers?.size) {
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
}
