import type { Message } from '../i18n';

/** `special` is a pipe, socket or device, which is never opened. */
export type EntryKind = 'file' | 'folder' | 'link' | 'special';

export interface Entry {
  readonly name: string;
  readonly kind: EntryKind;
}

export interface ReadFault {
  readonly fault:
    | 'missing'
    | 'folder'
    | 'special'
    | 'broken-link'
    | 'link-loop'
    | 'misnamed'
    | 'too-large'
    | 'unreadable';
  /** The system's error code, such as `EACCES`. */
  readonly code?: string;
}

/** What git gave. With a `gap`, it is not all that there is. */
export interface GitAnswer<T> {
  readonly items: readonly T[];
  readonly gap?: Message;
}

/** What a commit did to a file. A move is a deletion and an addition. */
export interface GitChange {
  /** Absent for a change that is only staged. */
  readonly commit?: string;
  readonly path: string;
  /** The ids of its contents. One is absent where there was, or is, no file. */
  readonly before?: string;
  readonly after?: string;
}

/** What git knows, by paths from a repository's top. */
export interface GitFacts {
  tracked(top: string): GitAnswer<{ readonly path: string; readonly isLink: boolean }>;
  staged(top: string): GitAnswer<GitChange>;
  /** Newest first. */
  committed(top: string): GitAnswer<GitChange>;
  /** In one commit, or else among the staged changes. */
  renames(top: string, commit?: string): GitAnswer<{ readonly from: string; readonly to: string }>;
  /** Those that are small enough to read. */
  contents(top: string, ids: readonly string[]): GitAnswer<readonly [id: string, bytes: Buffer]>;
}

/**
 * A source of files: the real disk, a git revision, or memory. `Files` resolves links itself, so
 * no path given here passes through one. Nothing here throws.
 */
export interface Disk {
  readonly caseBlind: boolean;
  readonly git?: GitFacts;
  kindOf(path: string): EntryKind | undefined;
  list(folder: string): Entry[] | ReadFault;
  read(path: string): Buffer | ReadFault;
  readLink(path: string): string | undefined;
}
