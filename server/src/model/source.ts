import type { Files } from '../files/files';
import type { SourceFile } from '../files/source-file';
import type { Budget, Channel, Part, Refusal } from './assembly';
import type { Cause } from './cause';
import type { Kind } from './kinds';
import type { Mount } from './mount';
import type { Switch } from './parts';
import type { Session } from './session';

/** How a harness finds files in a root. For a listed kind, make it once: results are cached by it. */
export interface Finder {
  /** In the order in which they win a name. It should read none of them. */
  find(files: Files, root: string): readonly string[];
  /** The name under which a file is listed; nothing if the harness rejects the file. */
  listedName?(file: SourceFile, root: string): string | undefined;
}

/** A place where a harness looks for files of one kind, whether it exists or not. */
export interface Source {
  readonly kind: Kind;
  readonly root: string;
  readonly finder: Finder;
  /** What becomes of one file on its own, before clashes and budgets. By default it is sent as it is. */
  read?(file: SourceFile, root: string): Part;
  /** What the harness calls this place, such as `user` or `project`. */
  readonly scope?: string;
  /** Why its files are shown but not sent. They take no name from others. */
  readonly off?: Switch;
  /** Set for a root that is no place for new files, such as a bundled one. */
  readonly isReadOnly?: boolean;
  /** File names that the harness's config adds to its patterns. */
  readonly customNames?: readonly string[];
  /** Tells apart two sources that have one root and give other lists. */
  readonly settings?: string;
  readonly mount?: Mount;
  /** Where the root lies once it is installed, for a harness that tells the model. */
  readonly installedRoot?: string;
}

/** What installing one folder adds to a harness. */
export interface Mounted {
  readonly sources: readonly Source[];
  /** The faults in its manifests. */
  readonly causes: readonly Cause[];
  readonly configFiles: readonly string[];
}

/** A file of a source, as that source reads it. */
export interface Found {
  readonly source: Source;
  readonly path: string;
  /** Absent if it cannot be read, which its part then says. */
  readonly file?: SourceFile;
  readonly part: Part;
}

/** How a harness makes one list of the entries of its listed sources. */
export interface CatalogForm {
  /** The kinds of file that share this list, and its names. */
  readonly kinds: readonly Kind[];
  /** What comes of two files of one name. `unknown` warns of it and names no winner. */
  readonly clash?: 'first-wins' | 'unknown';
  /** Whether `layOut` can cut or leave out an entry. */
  readonly hasBudget?: boolean;
  /** Orders and frames all entries, lost ones included, and applies the list's budget. */
  layOut(session: Session, entries: readonly Found[]): CatalogLayout;
}

export interface CatalogLayout {
  readonly channel: Channel;
  readonly budget?: Budget;
  /** One `catalog-budget` cause, on the first skill that loses, if the catalog overflows. */
  readonly overflow?: Cause;
  readonly assumptions?: readonly string[];
  readonly refusals?: readonly Refusal[];
}
