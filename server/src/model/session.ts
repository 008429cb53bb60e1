import type { Files } from '../files/files';
import * as paths from '../files/paths';
import { query } from '../files/query';
import type { SourceFile } from '../files/source-file';
import type { Install } from './mount';
import type { Release } from './release';
import type { Value } from './values';

/** Picks among a harness's set-ups, by the name of a `Choice`: `profile`, `preset`, `scope`. `model` is that of an exported request. */
export type Options = Readonly<Record<string, string | undefined>>;

/** The machine that a harness would run on. A harness never asks `process` or `os`. */
export interface Machine {
  readonly home: string;
  readonly env: Readonly<Record<string, string | undefined>>;
  readonly platform: NodeJS.Platform;
  /** Today, as `YYYY-MM-DD`. */
  readonly date: string;
}

/** One start of a harness. */
export interface Session extends Machine {
  /** Tells this session from every other, for `query`. */
  readonly key: string;
  readonly files: Files;
  readonly release: Release;
  readonly cwd: string;
  /** The project's root, for showing paths. A harness finds its own root in its own way. */
  readonly root: string;
  readonly options: Options;
  /** Values from the caller, which beat those in files. */
  readonly variables: ReadonlyMap<string, Value>;
  /** A file of tools that the caller adds to a prompt's own. */
  readonly callerTools?: SourceFile;
  /** The model's window in tokens, where the project states it. */
  readonly window?: number;
  /** In an untrusted workspace, the folder that its includes and imports must not leave. */
  readonly confinedTo?: string;
  /** The folders to take for installed. Asking costs a walk of the project. */
  installs(): readonly Install[];
  /** The editor's own values of the settings that a harness names, where there is an editor. */
  readonly editorSettings?: Readonly<Record<string, unknown>>;
  /** Whether the variables of a prompt file need no declaration. */
  isTemplate(path: string): boolean;
}

/** Whether a file of the workspace may pull `target` in. In an untrusted one, only from inside. */
export function mayInclude({ files, confinedTo }: Session, from: string, target: string): boolean {
  if (confinedTo === undefined || !paths.isWithin(confinedTo, from)) return true;
  return paths.isWithin(files.identity(confinedTo), files.identity(target));
}

/** Caches what a harness works out once for each start, such as its settings. */
export function perSession<T>(
  compute: (session: Session) => T,
  same?: (a: T, b: T) => boolean,
): (session: Session) => T {
  return query(compute, same);
}
