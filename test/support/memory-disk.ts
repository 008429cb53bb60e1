import type { Disk } from '../../server/src/files/disk';
import { LIMITS } from '../../server/src/files/limits';
import * as paths from '../../server/src/files/paths';

/** Text, bytes, a link, or `null` for an empty folder. */
export type MemoryEntry = string | Buffer | { symlink: string } | null;

export class MemoryDisk implements Disk {
  private readonly entries = new Map<string, { path: string; entry: MemoryEntry }>();
  /** The keys of each folder's entries, so that a list does not go through the whole disk. */
  private readonly children = new Map<string, Set<string>>();
  readonly reads: string[] = [];

  constructor(
    entries: Record<string, MemoryEntry> = {},
    readonly caseBlind = false,
  ) {
    for (const [path, entry] of Object.entries(entries)) this.write(path, entry);
  }

  write(path: string, entry: MemoryEntry) {
    for (const folder of paths.ancestors(paths.dirname(path))) {
      if (this.get(folder) !== null) this.set(folder, null);
    }
    this.set(path, entry);
  }

  remove(path: string) {
    for (const key of this.entries.keys()) {
      if (!paths.isWithin(this.key(path), key)) continue;
      this.entries.delete(key);
      this.children.get(this.key(paths.dirname(key)))?.delete(key);
    }
  }

  rename(from: string, to: string) {
    const moved = [...this.entries.values()].filter(({ path }) => paths.isWithin(from, path));
    this.remove(from);
    this.remove(to);
    for (const { path, entry } of moved) this.write(to + path.slice(from.length), entry);
  }

  get(path: string) {
    return this.entries.get(this.key(path))?.entry;
  }

  kindOf(path: string) {
    const entry = this.get(path);
    if (entry === undefined) return undefined;
    if (entry === null) return 'folder';
    return typeof entry === 'object' && 'symlink' in entry ? 'link' : 'file';
  }

  list(folder: string) {
    if (this.get(folder) !== null) return { fault: 'missing' as const };
    return [...(this.children.get(this.key(folder)) ?? [])]
      .map((key) => this.entries.get(key)!)
      .map(({ path }) => ({ name: paths.basename(path), kind: this.kindOf(path)! }));
  }

  read(path: string) {
    this.reads.push(path);
    if (this.kindOf(path) !== 'file') return { fault: 'missing' as const };
    const bytes = Buffer.from(this.get(path) as string);
    return bytes.length > LIMITS.fileBytes ? { fault: 'too-large' as const } : bytes;
  }

  readLink(path: string) {
    return (this.get(path) as { symlink?: string } | undefined)?.symlink;
  }

  private set(path: string, entry: MemoryEntry) {
    const [key, parent] = [this.key(path), this.key(paths.dirname(path))];
    this.entries.set(key, { path, entry });
    if (parent !== key)
      this.children.set(parent, (this.children.get(parent) ?? new Set<string>()).add(key));
  }

  private key(path: string) {
    return this.caseBlind ? path.toLowerCase() : path;
  }
}
