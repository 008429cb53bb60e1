import fs from 'node:fs';
import type { Disk, Entry } from '../files/disk';
import { Files, sameJson } from '../files/files';
import * as paths from '../files/paths';

/** Long enough to make one batch of a save or a checkout. */
const BATCH_MS = 40;
/** A folder that is missing or closed to us needs no watch: the one above it has one. */
const NEEDS_NO_WATCH = new Set(['ENOENT', 'ENOTDIR', 'ELOOP', 'EACCES', 'EPERM']);

export interface WatcherListener {
  /** `files` has taken these changes in already. */
  onChange(changed: readonly string[]): void;
  /** The system gives no watch, as when it has none left. Called once. */
  onExhausted(): void;
  /** Whether someone else watches this folder, and calls `report`. */
  isWatchedElsewhere?(folder: string): boolean;
  /** The folders that get one watch for all below them. */
  trees(): readonly string[];
}

/** `Files` that follow the disk. Only the folders that a result depends on are watched. */
export class Watcher {
  readonly files: Files;
  /** Each real folder that was read, by its key. */
  private readonly folders = new Map<string, fs.FSWatcher | undefined>();
  /** The keys of those whose watch is recursive. */
  private readonly trees = new Set<string>();
  private readonly pending = new Set<string>();
  private timer?: NodeJS.Timeout;
  private isExhausted = false;

  constructor(
    disk: Disk,
    private readonly listener: WatcherListener,
  ) {
    this.files = new Files(disk, { live: true, onFolderRead: (folder) => this.watch(folder) });
  }

  /** Takes a change at any depth. All those in a folder that was never read count as one. */
  report(path: string): void {
    const entry = paths
      .ancestors(path)
      .find((each) => this.folders.has(this.files.key(paths.dirname(each))));
    if (entry === undefined || !this.files.seenAs(entry)) return;
    this.pending.add(entry);
    this.timer ??= setTimeout(() => this.flush(), BATCH_MS);
  }

  close(): void {
    clearTimeout(this.timer);
    for (const key of this.folders.keys()) this.forget(key);
  }

  private flush(): void {
    const changed = [...this.pending];
    this.pending.clear();
    this.timer = undefined;
    const before = changed.map((path) => this.listingOf(path));
    // A folder among them may be gone or another one. It is watched again when it is next read.
    for (const path of changed) this.forget(this.files.key(path));
    this.files.changed(changed);
    // A log that grows in a listed folder is no news, and would put off all that waits for a pause.
    const news = changed.filter(
      (path, index) =>
        !before[index] || !sameJson(before[index], this.files.list(paths.dirname(path))),
    );
    if (news.length > 0) this.listener.onChange(news);
  }

  /** The listing of its folder, for a file of which nothing else is known. */
  private listingOf(path: string): readonly Entry[] | undefined {
    const { files } = this;
    const listing = files.seenAs(path) === 'listed' ? files.list(paths.dirname(path)) : [];
    const name = paths.basename(path);
    return listing.some((each) => each.name === name && each.kind === 'file') ? listing : undefined;
  }

  private watch(folder: string): void {
    const key = this.files.key(folder);
    const isCovered =
      this.listener.isWatchedElsewhere?.(folder) ||
      [...this.trees].some((tree) => tree !== key && paths.isWithin(tree, key));
    const isTree = this.listener.trees().some((tree) => this.files.key(tree) === key);
    const handle = isCovered ? undefined : this.open(folder, isTree);
    this.forget(key);
    this.folders.set(key, handle);
    if (handle && isTree) this.trees.add(key);
  }

  private forget(key: string): void {
    this.folders.get(key)?.close();
    this.folders.delete(key);
    this.trees.delete(key);
  }

  private open(folder: string, recursive: boolean): fs.FSWatcher | undefined {
    try {
      const handle = fs.watch(folder, { recursive }, (event, name) => {
        const path = name ? paths.join(folder, name) : folder;
        // Windows says that a folder has changed whenever something in it does.
        const isRepeat = event === 'change' && name && this.folders.has(this.files.key(path));
        if (!isRepeat) this.report(path);
      });
      return handle.on('error', () => this.report(folder));
    } catch (error) {
      if (!NEEDS_NO_WATCH.has((error as NodeJS.ErrnoException).code ?? '') && !this.isExhausted) {
        this.isExhausted = true;
        this.listener.onExhausted();
      }
      return undefined;
    }
  }
}
