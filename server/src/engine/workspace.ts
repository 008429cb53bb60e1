import type { Files } from '../files/files';
import * as paths from '../files/paths';
import { HARNESSES } from '../harnesses';
import type { Machine, Options } from '../model/harness';
import { findRoot } from '../files/search';
import { readConfig } from './config/read';
import { ownerOf, ROOT_MARKERS } from './inventory';
import { Project } from './project';
import { ownFilesIn } from './project-files';

export interface WorkspaceSettings {
  readonly machine: Machine;
  /** The open folders, or the command's working folder. Each is a root where git gives none. */
  readonly folders: readonly string[];
  /** In an untrusted workspace, includes and the config's `home` cannot leave the project. */
  readonly trusted?: boolean;
  /** How many folders to walk from a root that is only the place of a file, such as `~`. */
  readonly strayWalk?: number;
  /** How many folders to walk from any root. */
  readonly walkLimit?: number;
  /** From the command line. These beat each project's config. */
  readonly harnesses?: readonly string[];
  readonly options?: Options;
}

const GLANCE_FOLDERS = 500;

let workspaces = 0;

/** The façade that the language server and the command line share. */
export class Workspace {
  /** Keeps the cached results of two workspaces over one `Files` apart. */
  readonly key = String(++workspaces);
  private shallow?: Workspace;

  constructor(
    readonly files: Files,
    readonly settings: WorkspaceSettings,
  ) {}

  /** The project that judges a file or folder. One in a harness's home goes to the first folder's. */
  projectOf(path: string): Project {
    const folder = this.files.isFolder(path) ? path : paths.dirname(path);
    const own = new Project(this, this.rootOf(folder));
    const [first] = this.settings.folders;
    const host = first === undefined ? own : new Project(this, this.rootOf(first));
    for (const project of [own, host]) {
      const owners = project.harnessesAtHome(path);
      if (owners.length > 0) return project.homeProject(owners, host);
    }
    return own;
  }

  /** `projectOf`, but a large project is judged by its top folders, for an answer that cannot wait. */
  glanceAt(path: string): Project {
    this.shallow ??= new Workspace(this.files, { ...this.settings, walkLimit: GLANCE_FOLDERS });
    const project = this.shallow.projectOf(path);
    return project.inventory.folders.length < GLANCE_FOLDERS ? this.projectOf(path) : project;
  }

  /** The nearest folder with `.git` or a config; else the open folder; else where its agent starts. */
  rootOf(folder: string): string {
    const { files, settings } = this;
    return files.memo(
      Workspace,
      `${this.key}\n${folder}`,
      () =>
        findRoot(files, folder, ROOT_MARKERS) ??
        settings.folders
          .filter((open) => paths.isWithin(open, folder))
          .sort((a, b) => b.length - a.length)[0] ??
        ownerOf(paths.ancestors(folder).at(-1) ?? folder, folder),
      Object.is,
    );
  }

  /** A project's folder name, with as much of the path above as tells it from the other open ones. */
  nameOf(root: string): string {
    const others = this.settings.folders
      .map((open) => this.rootOf(open))
      .filter((each) => each !== root);
    const names = paths
      .ancestors(root)
      .slice(1)
      .map((above) => paths.relativePosix(above, root));
    const endsWith = (other: string, name: string): boolean =>
      other.replaceAll('\\', '/').endsWith(`/${name}`);
    return names.find((name) => !others.some((other) => endsWith(other, name))) ?? root;
  }

  walkLimitOf(root: string): number | undefined {
    const { folders, strayWalk, walkLimit } = this.settings;
    if (walkLimit !== undefined) return walkLimit;
    if (strayWalk === undefined || folders.some((open) => paths.isWithin(open, root)))
      return undefined;
    return findRoot(this.files, root, ROOT_MARKERS) === undefined ? strayWalk : undefined;
  }

  /** The machine as a project sees it: its config may move `~`, and the harnesses' homes with it. */
  machineOf(root: string): Machine {
    return this.files.memo(this.machineOf, `${this.key}\n${root}`, () => {
      const { machine, trusted = true } = this.settings;
      const { home } = readConfig(this.files, root);
      if (home === undefined) return machine;
      const moved = paths.resolve(root, home);
      const isInside = paths.isWithin(this.files.identity(root), this.files.identity(moved));
      return trusted || isInside ? { ...machine, home: moved, env: {} } : machine;
    });
  }

  /** What `check` checks: the agent files at or below these paths, each with its project. */
  filesUnder(targets: readonly string[], { home = true } = {}): Map<string, Project> {
    const found = new Map<string, Project>();
    const visited = new Map<string, Project>();
    const add = (path: string, project: Project): void => {
      if (!found.has(path)) found.set(path, project);
    };
    const visit = (target: string): void => {
      const project = this.projectOf(target);
      visited.set(project.key, project);
      if (!this.files.isFolder(target)) return add(target, project);
      const isUnder = (path: string): boolean => paths.isWithin(target, path);
      for (const path of ownFilesIn(project, target)) add(path, project);
      if (project.harnessesAtHome(target).length > 0) {
        for (const path of project.homeFiles().filter(isUnder)) add(path, project);
      }
      project.inventory.nestedProjects.filter(isUnder).forEach(visit);
    };
    targets.forEach(visit);
    for (const project of home ? visited.values() : []) {
      for (const path of project.homeFiles()) add(path, project);
    }
    return found;
  }

  /** Each harness's home, and the folder that they share for skills. */
  homesOf(root: string): { folder: string; harnesses: string[] }[] {
    return this.files.memo(this.homesOf, `${this.key}\n${root}`, () => {
      const machine = this.machineOf(root);
      return [
        ...HARNESSES.map((harness) => ({
          folder: harness.homeOf({ ...machine, files: this.files }),
          harnesses: [harness.id],
        })),
        {
          folder: paths.child(machine.home, '.agents'),
          harnesses: HARNESSES.filter(({ isDefault }) => isDefault).map(({ id }) => id),
        },
      ];
    });
  }
}
