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

/** What git knows, by paths from a repository's top. Where it cannot tell, a list is empty. */
export interface GitFacts {
  tracked(top: string): { readonly path: string; readonly isLink: boolean }[];
  /** The files that recent commits have deleted or moved away. */
  deleted(top: string): string[];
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
