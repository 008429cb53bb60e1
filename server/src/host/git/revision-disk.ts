import type { Disk, Entry, EntryKind, ReadFault } from '../../files/disk';
import * as paths from '../../files/paths';
import { Checkout } from './checkout';
import { GitError, Repository, type TreeEntry } from './repository';

export interface UnreadSubmodule {
  readonly path: string;
  /** Git's own words. */
  readonly message: string;
}

/**
 * The disk as it would be with a commit checked out. What git does not track by design comes from
 * the working disk: all outside the repository, `.git`, ignored files, and what is untracked in
 * `privateFolders`.
 */
export class RevisionDisk implements Disk {
  readonly caseBlind: boolean;
  readonly git: Disk['git'];
  private readonly checkout: Checkout;
  private readonly tracked = new Map<string, TreeEntry>();
  /** Each folder's names, by their keys. */
  private readonly folders = new Map<string, Map<string, string>>();
  private readonly local = new Set<string>();
  private readonly submodules = new Map<string, Disk>();
  private readonly unread: UnreadSubmodule[] = [];
  /** A `Disk` never throws, so the first failure of git waits here for whoever uses the results. */
  private failure?: GitError;

  constructor(
    private readonly working: Disk,
    private readonly repository: Repository,
    commit: string,
    privateFolders: readonly string[] = [],
  ) {
    this.caseBlind = working.caseBlind;
    this.git = working.git;
    const { top } = repository;
    const skipped = new Set(repository.skippedPaths());
    const tree = repository
      .tree(commit)
      .filter(({ path }) => !skipped.has(path) || working.kindOf(paths.join(top, path)));
    this.checkout = new Checkout(working, repository, tree);
    for (const entry of tree) this.tracked.set(this.add(entry.path), entry);
    const inside = privateFolders.filter((folder) => paths.isWithin(top, folder));
    // Git stores no `.git`, though one that is no repository still marks a root for harnesses.
    const marks = [...this.folders.keys()]
      .map((folder) => paths.child(folder, '.git'))
      .filter((path) => working.kindOf(path))
      .map((path) => paths.relativePosix(this.key(top), path));
    for (const path of ['.git', ...marks, ...repository.localPaths(inside)])
      this.local.add(this.add(path));
  }

  /** Throws if some file of the revision could not be read. */
  assertComplete(): void {
    if (this.failure) throw this.failure;
    for (const disk of this.submodules.values()) {
      if (disk instanceof RevisionDisk) disk.assertComplete();
    }
  }

  /** Those that were looked into and lack their commit, so that their files now stood in. */
  unreadSubmodules(): UnreadSubmodule[] {
    const inner = [...this.submodules.values()].filter((disk) => disk instanceof RevisionDisk);
    return [...this.unread, ...inner.flatMap((disk) => disk.unreadSubmodules())];
  }

  kindOf(path: string): EntryKind | undefined {
    const key = this.key(path);
    const entry = this.tracked.get(key);
    if (entry?.kind === 'submodule') return 'folder';
    if (entry) return entry.kind === 'link' && this.checkout.isAsSaved(entry) ? 'file' : entry.kind;
    return this.folders.has(key) ? 'folder' : this.otherDisk(path)?.kindOf(path);
  }

  list(folder: string): Entry[] | ReadFault {
    const names = this.folders.get(this.key(folder));
    const others = this.otherDisk(folder)?.list(folder) ?? { fault: 'missing' };
    if (!names) return others;
    const entries = [...names.values()].flatMap((name) => {
      const kind = this.kindOf(paths.child(folder, name));
      return kind ? [{ name, kind }] : [];
    });
    if ('fault' in others) return entries;
    return [...entries, ...others.filter(({ name }) => !names.has(this.key(name)))];
  }

  read(path: string): Buffer | ReadFault {
    const entry = this.tracked.get(this.key(path));
    if (!entry) return this.otherDisk(path)?.read(path) ?? { fault: 'missing' };
    try {
      return this.checkout.read(entry);
    } catch (error) {
      if (!(error instanceof GitError)) throw error;
      this.failure ??= error;
      return { fault: 'unreadable' };
    }
  }

  readLink(path: string): string | undefined {
    if (!this.tracked.has(this.key(path))) return this.otherDisk(path)?.readLink(path);
    const target = this.read(path);
    return 'fault' in target ? undefined : target.toString();
  }

  private key(path: string): string {
    return this.caseBlind ? path.toLowerCase() : path;
  }

  /** Enters a path in its folder, and that in the one above. Returns its key. */
  private add(relative: string): string {
    const { top } = this.repository;
    const path = paths.join(top, relative || '.');
    for (let inner = path; inner.length > top.length; inner = paths.dirname(inner)) {
      const folder = this.key(paths.dirname(inner));
      const known = this.folders.get(folder);
      const name = paths.basename(inner);
      this.folders.set(folder, (known ?? new Map<string, string>()).set(this.key(name), name));
      if (known) break;
    }
    return this.key(path);
  }

  /** The disk that answers for a path which this revision does not hold. */
  private otherDisk(path: string): Disk | undefined {
    const top = this.key(this.repository.top);
    if (!paths.isWithin(top, this.key(path))) return this.working;
    for (const above of paths.ancestors(path)) {
      const key = this.key(above);
      const entry = this.tracked.get(key);
      if (entry?.kind === 'submodule') return this.submodule(above, entry.id);
      if (this.local.has(key)) return this.working;
      if (key === top) break;
    }
    return undefined;
  }

  /** One that is not checked out, or lacks the commit, counts as unchanged. */
  private submodule(folder: string, commit: string): Disk {
    let disk = this.submodules.get(folder);
    if (disk) return disk;
    disk = this.working;
    try {
      if (this.working.kindOf(paths.child(folder, '.git'))) {
        disk = new RevisionDisk(this.working, Repository.around(folder), commit);
      }
    } catch (error) {
      if (!(error instanceof GitError)) throw error;
      this.unread.push({ path: folder, message: error.message });
    }
    this.submodules.set(folder, disk);
    return disk;
  }
}
