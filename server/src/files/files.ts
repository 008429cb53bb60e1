import type { Disk, Entry, EntryKind, ReadFault } from './disk';
import { Graph, type Query } from './graph';
import { LIMITS } from './limits';
import * as paths from './paths';
import { BOM, contentOfBuffer, contentOfBytes, SourceFile, type Content } from './source-file';

export interface FilesOptions {
  /** Whether buffers and the disk will change. A single run is faster without. */
  readonly live?: boolean;
  /** Told of each real folder whose entries a result depends on, outermost first, to watch it. */
  readonly onFolderRead?: (folder: string) => void;
}

/** Where a path leads. `kind` is never `link`, and is absent when nothing is there. */
interface Target {
  readonly path: string;
  readonly kind?: EntryKind;
  readonly fault?: 'broken-link' | 'link-loop' | 'misnamed';
}

interface OpenBuffer {
  readonly path: string;
  readonly text: string;
  /** It was opened with a BOM in its text, so this editor does not hide one. */
  readonly showsBom: boolean;
}

const SUBTREE: Query = {};
const ENTRY: Query = {};
const LINK: Query = {};
const LISTING: Query = {};
const SAVED: Query = {};
const TOUCHED: Query = {};
const BUFFER: Query = {};
const TARGET: Query = {};
const FILE: Query = {};

/**
 * The one door to the disk: unsaved buffers over saved files. Every read is recorded against the
 * `memo` that made it. Paths are absolute and normal. Links are followed unless it says otherwise.
 */
export class Files {
  private readonly graph: Graph;
  private readonly live: boolean;
  /** By the key of the path that the editor gave. */
  private readonly opened = new Map<string, OpenBuffer>();
  /** The same, by the key of the real path. */
  private buffers = new Map<string, OpenBuffer>();
  private withoutBuffers?: Files;
  /** How many times a file has been read. */
  reads = 0;

  constructor(
    readonly disk: Disk,
    private readonly options: FilesOptions = {},
  ) {
    this.live = options.live ?? false;
    this.graph = new Graph(this.live);
  }

  /** The saved files alone. They follow the disk along with these. */
  get saved(): Files {
    if (!this.live) return this;
    return (this.withoutBuffers ??= new Files(this.disk, this.options));
  }

  /** What `query` is built on. `key` must tell apart all that the result depends on, but for files. */
  memo<T>(query: Query, key: string, compute: () => T, same?: (a: T, b: T) => boolean): T {
    return this.graph.memo(query, key, compute, same);
  }

  read(path: string): SourceFile | ReadFault {
    return this.memo(FILE, path, () => {
      const target = this.target(path);
      if (target.kind === 'folder' || target.kind === 'special') return { fault: target.kind };
      if (!target.kind) return { fault: target.fault ?? 'missing' };
      const content = this.content(target.path);
      return 'fault' in content ? content : new SourceFile(path, content);
    });
  }

  /** The file, or nothing if it cannot be read for whatever reason. */
  tryRead(path: string): SourceFile | undefined {
    const file = this.read(path);
    return file.fault ? undefined : file;
  }

  /** Sorted by code units. An entry's kind is its own: a link is a `link`. */
  list(folder: string): readonly Entry[] {
    const listing = this.listOrFault(folder);
    return 'fault' in listing ? [] : listing;
  }

  listOrFault(folder: string): readonly Entry[] | ReadFault {
    const { path, kind } = this.target(folder);
    if (kind !== 'folder') return { fault: 'missing' };
    return this.memo(LISTING, this.key(path), () => this.listFolder(path), sameJson);
  }

  exists(path: string): boolean {
    return this.target(path).kind !== undefined;
  }

  isFile(path: string): boolean {
    return this.target(path).kind === 'file';
  }

  isFolder(path: string): boolean {
    return this.target(path).kind === 'folder';
  }

  /** Whether the last step of the path is a link. */
  isLink(path: string): boolean {
    return this.entry(this.inRealFolder(path)) === 'link';
  }

  realPath(path: string): string {
    return this.target(path).path;
  }

  /** Equal for two paths that lead to one file. */
  identity(path: string): string {
    return this.key(this.realPath(path));
  }

  /** Equal for two spellings of one path. */
  key(path: string): string {
    return this.disk.caseBlind ? path.toLowerCase() : path;
  }

  /** Lays unsaved text over the file, or takes it away again. */
  setBuffer(path: string, text: string | undefined, showsBom?: boolean): void {
    const key = this.key(path);
    showsBom ??= this.opened.get(key)?.showsBom ?? !!text?.startsWith(BOM);
    this.opened.delete(key);
    if (text !== undefined) this.opened.set(key, { path, text, showsBom });
    this.placeBuffers();
    this.graph.sweep();
  }

  /** Says that files or whole folders were created, changed or deleted on disk. */
  changed(changed: string | readonly string[]): void {
    this.withoutBuffers?.changed(changed);
    this.forget([changed].flat());
    this.placeBuffers();
    this.graph.sweep();
  }

  /** Whether a result depends on this entry of a real folder, or only on that folder's listing. */
  seenAs(real: string): 'entry' | 'listed' | undefined {
    const graphs = [this.graph, this.withoutBuffers?.graph];
    if (graphs.some((graph) => graph?.has(ENTRY, this.key(real)))) return 'entry';
    const folder = this.key(paths.dirname(real));
    return graphs.some((graph) => graph?.has(LISTING, folder)) ? 'listed' : undefined;
  }

  /** The identities of the files whose text has been read. */
  identitiesRead(): string[] {
    return this.graph.keysOf(SAVED);
  }

  /** Makes the running result depend on a file that some other program reads. */
  dependOn(path: string): void {
    if (this.live) this.fromDisk(TOUCHED, this.realPath(path), () => ({}), Object.is);
  }

  /** Puts each buffer where its path leads now, which a link can change. The last one typed in wins. */
  private placeBuffers(): void {
    const before = this.buffers;
    const after = new Map<string, OpenBuffer>();
    for (const buffer of this.opened.values()) {
      const real = this.realPath(buffer.path);
      after.set(this.key(real), { ...buffer, path: real });
    }
    this.buffers = after;
    for (const [key, { path }] of new Map([...before, ...after])) {
      if (before.get(key)?.text !== after.get(key)?.text) this.graph.invalidate(BUFFER, key);
      if (before.has(key) !== after.has(key)) this.forget([path]);
    }
  }

  private forget(changed: readonly string[]): void {
    // All are resolved first, since a read between two changes would redo the work for each.
    const spellings = changed.flatMap((path) => [
      path,
      this.inRealFolder(path),
      this.realPath(path),
    ]);
    for (const each of new Set(spellings)) {
      const key = this.key(each);
      for (const query of [SUBTREE, ENTRY, LINK, SAVED, TOUCHED, LISTING])
        this.graph.invalidate(query, key);
      // Watchers often report a new file but not the folders that were made for it.
      for (const folder of paths.ancestors(paths.dirname(each))) {
        this.graph.invalidate(ENTRY, this.key(folder));
        this.graph.invalidate(LISTING, this.key(folder));
      }
    }
  }

  private inRealFolder(path: string): string {
    const folder = paths.dirname(path);
    return folder === path ? path : paths.child(this.realPath(folder), paths.basename(path));
  }

  private target(path: string): Target {
    return this.memo(TARGET, path, () => {
      const folder = paths.dirname(path);
      if (folder === path) return { path, kind: 'folder' };
      return this.step(this.target(folder), paths.basename(path), { left: LIMITS.linkHops });
    });
  }

  /** Goes from a real folder to one name in it, through any links. */
  private step(folder: Target, name: string, hops: { left: number }): Target {
    if (name === '..') return { ...folder, path: paths.dirname(folder.path) };
    if (name === '.' || name === '') return folder;
    const path = paths.child(folder.path, name);
    if (folder.kind !== 'folder') return { path, fault: folder.fault };
    const kind = this.entry(path);
    // A name that is not UTF-8 is listed with a stand-in, which leads nowhere.
    if (
      !kind &&
      name.includes('\ufffd') &&
      this.list(folder.path).some((each) => each.name === name)
    )
      return { path, fault: 'misnamed' };
    if (kind !== 'link') return { path, kind };
    if (hops.left-- <= 0) return { path, fault: 'link-loop' };
    const link = this.fromDisk(LINK, path, () => this.disk.readLink(path) ?? '', Object.is);
    let target = folder;
    let rest = link;
    if (paths.isAbsolute(link)) {
      const top = paths.ancestors(paths.resolve(path, link)).at(-1) ?? link;
      target = { path: top, kind: 'folder' };
      rest = paths.relative(top, link);
    }
    for (const next of rest.split(paths.separatorOf(path) === '/' ? '/' : /[\\/]/)) {
      target = this.step(target, next, hops);
    }
    // Two links to one device are two bad files, not one.
    if (target.kind === 'special') return { path, kind: 'special' };
    return target.kind ? target : { path, fault: target.fault ?? 'broken-link' };
  }

  /** What lies at a path that passes through no link. */
  entry(real: string): EntryKind | undefined {
    const look = (): EntryKind | undefined => this.disk.kindOf(real) ?? this.unsavedKind(real);
    return this.fromDisk(ENTRY, real, look, Object.is);
  }

  private content(real: string): Content | ReadFault {
    const load = (): Content | ReadFault => {
      this.reads++;
      const bytes = this.disk.read(real);
      return 'fault' in bytes ? bytes : contentOfBytes(bytes);
    };
    const saved = this.fromDisk(SAVED, real, load, sameContent);
    if (!this.live) return saved;
    const key = this.key(real);
    const buffer = this.memo(BUFFER, key, () => this.buffers.get(key));
    if (buffer === undefined) return saved;
    const content = contentOfBuffer(
      buffer.text,
      'fault' in saved ? undefined : saved,
      buffer.showsBom,
    );
    return content.size > LIMITS.fileBytes ? { fault: 'too-large' } : content;
  }

  private listFolder(real: string): Entry[] | ReadFault {
    this.dependOnFolder(real);
    const saved = this.disk.list(real);
    if ('fault' in saved && saved.fault !== 'missing') return saved;
    const entries = 'fault' in saved ? [] : saved;
    for (const { path } of this.buffers.values()) {
      if (!paths.isWithin(this.key(real), this.key(path))) continue;
      const [name = '', ...deeper] = path
        .slice(paths.child(real, '').length)
        .split(paths.separatorOf(path));
      if (name && !entries.some((entry) => this.key(entry.name) === this.key(name))) {
        entries.push({ name, kind: deeper.length > 0 ? 'folder' : 'file' });
      }
    }
    return entries.sort((a, b) => paths.compareCodeUnits(a.name, b.name));
  }

  /** A buffer that was never saved is a file, and makes the folders above it. */
  private unsavedKind(real: string): EntryKind | undefined {
    const key = this.key(real);
    if (this.buffers.has(key)) return 'file';
    for (const open of this.buffers.keys()) if (paths.isWithin(key, open)) return 'folder';
    return undefined;
  }

  private fromDisk<T>(query: Query, real: string, look: () => T, same: (a: T, b: T) => boolean): T {
    const compute = (): T => {
      this.dependOnFolder(paths.dirname(real));
      return look();
    };
    return this.memo(query, this.key(real), compute, same);
  }

  /** Ties the running read to a folder, so that replacing it or one above it repeats the read. */
  private dependOnFolder(real: string): void {
    if (!this.live) return;
    this.memo(SUBTREE, this.key(real), () => {
      if (paths.dirname(real) !== real) this.dependOnFolder(paths.dirname(real));
      this.options.onFolderRead?.(real);
    });
  }
}

/** A `same` for `memo`, for small results that are plain data. */
export function sameJson(a: unknown, b: unknown): boolean {
  return JSON.stringify(a) === JSON.stringify(b);
}

function sameContent(a: Content | ReadFault, b: Content | ReadFault): boolean {
  if ('fault' in a || 'fault' in b) return 'fault' in a && 'fault' in b && a.fault === b.fault;
  return a.isUtf8 && b.isUtf8 && a.hasBom === b.hasBom && a.text === b.text;
}
