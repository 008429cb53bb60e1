import type { Kind } from './kinds';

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

/** What a rule may ask about the rest of the project. Each answer may read all of it. */
export interface Lookups {
  /** The folders from which a reader may take a relative path in the file. */
  bases(): readonly string[];
  /** The project's folders that have an entry of this name. */
  foldersWith(name: string): readonly string[];
  callables(): readonly Callable[];
  callablesNamed(name: string): readonly Callable[];
  /** Whether some harness has a command or skill of this name itself. */
  isBuiltIn(name: string): boolean;
}
