import { editedDisk, type FileEdits } from '../../files/edited-disk';
import { Files } from '../../files/files';
import * as paths from '../../files/paths';
import { query } from '../../files/query';
import { findRoot } from '../../files/search';
import { HARNESSES } from '../../harnesses';
import type { Machine, Options } from '../../model/session';
import { ownerOf, ROOT_MARKERS } from './inventory';
import { readConfig } from './read-config';

const SHARED_HOME = '.agents';

export interface WorkspaceSettings {
  readonly machine: Machine;
  /** The open folders, or the command's working folder. Each is a root where git gives none. */
  readonly folders: readonly string[];
  /** In an untrusted workspace, includes and the config's `home` cannot leave the project. */
  readonly trusted?: boolean;
  /** How many folders to walk from a root that is only the place of a file, such as `~`. */
  readonly walkLimit?: number;
  /** From the command line. These beat each project's config. */
  readonly harnesses?: readonly string[];
  readonly options?: Options;
  /** Set where no finding is to be about a file in a harness's home. */
  readonly leavesOutHome?: boolean;
  /** Folders to take for installed. */
  readonly installs?: readonly string[];
  readonly editorSettings?: Readonly<Record<string, unknown>>;
  /** Set where a change is judged: a file's text before it. */
  readonly earlierText?: (path: string) => string;
  /** Versions, by harness id. */
  readonly releases?: Readonly<Record<string, string>>;
}

let workspaces = 0;

/** The files and the machine that projects lie in. */
export class Workspace {
  /** Keeps the cached results of two workspaces over one `Files` apart. */
  readonly key = String(++workspaces);
  /** The roots of the projects that have been asked about. */
  readonly roots = new Set<string>();

  constructor(
    readonly files: Files,
    readonly settings: WorkspaceSettings,
  ) {}

  /** The same as it would be after the edits. It follows no later change. */
  after(edits: FileEdits): Workspace {
    return new Workspace(new Files(editedDisk(this.files, edits)), this.settings);
  }

  /** A project's folder name, with as much of the path above as tells it from the other open ones. */
  nameOf(root: string): string {
    const others = this.settings.folders
      .map((open) => rootOf(this, open))
      .filter((each) => each !== root);
    const names = paths
      .ancestors(root)
      .slice(1)
      .map((above) => paths.relativePosix(above, root));
    const endsWith = (other: string, name: string): boolean =>
      other.replaceAll('\\', '/').endsWith(`/${name}`);
    return names.find((name) => !others.some((other) => endsWith(other, name))) ?? root;
  }
}

/** The nearest folder with `.git` or a config; else the open folder; else where its agent starts. */
export const rootOf = query(
  ({ files, settings }: Workspace, folder: string): string =>
    findRoot(files, folder, ROOT_MARKERS) ??
    settings.folders
      .filter((open) => paths.isWithin(open, folder))
      .sort((a, b) => b.length - a.length)[0] ??
    ownerOf(paths.ancestors(folder).at(-1) ?? folder, folder),
  Object.is,
);

/** The machine as a project sees it: its config may move `~`, and the harnesses' homes with it. */
export const machineOf = query(({ files, settings }: Workspace, root: string): Machine => {
  const { machine, trusted = true } = settings;
  const { home } = readConfig(files, root);
  if (home === undefined) return machine;
  const moved = paths.resolve(root, home);
  const isInside = paths.isWithin(files.identity(root), files.identity(moved));
  return trusted || isInside ? { ...machine, home: moved, env: {} } : machine;
});

export interface Home {
  readonly folder: string;
  readonly harnesses: readonly string[];
}

/** Each harness's home, and the folder that they share for skills. */
export function homesOn(machine: Machine & { files?: Files }): Home[] {
  const defaults = HARNESSES.filter(({ isDefault }) => isDefault).map(({ id }) => id);
  return [
    ...HARNESSES.map((harness) => ({ folder: harness.homeOf(machine), harnesses: [harness.id] })),
    { folder: paths.child(machine.home, SHARED_HOME), harnesses: defaults },
  ];
}

/**
 * Windows cannot rename the folders above a watched one, so there each project and each harness's
 * home has a single watch. Elsewhere a recursive watch would cost more than it saves.
 */
export function treesToWatch({ machine, folders }: WorkspaceSettings): string[] {
  if (machine.platform !== 'win32') return [];
  return [...folders, ...homesOn(machine).map(({ folder }) => folder)];
}
