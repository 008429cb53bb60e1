import type { Location } from '../files/source-file';
import type { Group } from '../lists';
import type { Fix } from './cause';
import type { Harness } from './harness';
import type { Message } from '../i18n';
import type { Manifest } from '../syntax/manifest';
import type { Kind } from './kinds';
import type { Fate, Loss, Run } from './run';

/** A skill, command or subagent. */
export interface Callable {
  readonly path: string;
  readonly kind: Kind;
  readonly names: readonly string[];
  readonly plugin?: string;
  /** Absent where the model is not to pick it. */
  readonly description?: string;
  /** Whether it is the user's own, and some harness finds it. */
  readonly isListed: boolean;
}

/** Files that reach some of the project's harnesses and not the others. */
export interface PartialReach {
  readonly files: Group<string>;
  /** The folder of rules or skills that holds them. */
  readonly folder?: string;
  /** Both are ids. */
  readonly reaches: readonly string[];
  readonly misses: readonly string[];
  /** Whether the instructions of those that miss them give their paths. */
  readonly isPointedTo: boolean;
}

/** After a fix, one of the project's harnesses would get less text, or some text twice. */
export interface Harm {
  readonly harness: Harness;
  readonly kind: 'loss' | 'repeat';
}

/** A catalog's budget leaves the start of a description, and `at` is the rest. */
export interface CatalogCut extends Run {
  readonly at: Location;
}

export interface PlacedManifest extends Manifest {
  readonly path: string;
}

export interface FormerManifests {
  /** As they were in recent commits, and at some times when an agent file was changed. Newest first. */
  readonly manifests: readonly PlacedManifest[];
  /** Why there may have been more. */
  readonly gap?: Message;
}

export interface RemovedNames {
  /** The names in the agent files' code spans that the code does not have. */
  readonly missing: ReadonlySet<string>;
  /** Those of them that it once had, with a file that defined each. */
  readonly removed: ReadonlyMap<string, string>;
  /** Why it may have had more of them. */
  readonly gap?: Message;
}

/** What a rule may ask about the rest of the project. Each answer may read all of it. */
export interface Lookups {
  /** The folders from which a reader may take a relative path in the file. */
  bases(): readonly string[];
  /** The project's folders that have an entry of this name. */
  foldersWith(name: string): readonly string[];
  manifests(): readonly PlacedManifest[];
  formerManifests(): FormerManifests;
  removedNames(): RemovedNames;
  callables(): readonly Callable[];
  callablesNamed(name: string): readonly Callable[];
  /** What the runs make of another file. */
  fatesOf(path: string): readonly Fate[];
  /** Whether some harness has a command or skill of this name itself. */
  isBuiltIn(name: string): boolean;
  /** Whether the folder is one in which a harness looks for skills. */
  isSkillRoot(folder: string): boolean;
  /** Whether another skill has the name. */
  isNameTaken(name: string): boolean;
  /** Whether a file below `base` matches the glob, or one may that the walk of the project passes over. */
  mayHaveFile(base: string, glob: string, matches: (relative: string) => boolean): boolean;
  /** The overflow of each catalog that lists this file. Its cost grows with the catalog. */
  overflows(): readonly Loss[];
  catalogCuts(): readonly CatalogCut[];
  /** Set for the first of the files only. */
  partialReach(): PartialReach | undefined;
  harmsOf(fix: Pick<Fix, 'edits' | 'move'>): readonly Harm[];
}
