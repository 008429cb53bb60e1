import { sameJson, type Files } from '../../files/files';
import * as paths from '../../files/paths';
import { HARNESSES } from '../../harnesses';
import type { Assembler, Harness } from '../../model/harness';
import type { Release, Sign } from '../../model/release';
import type { Machine, Options, Session } from '../../model/session';
import { matchesIn, type Config } from './config';
import { readConfig } from './read-config';
import { givenInstallOf, ownInstallsOf } from './installs';
import type { Install } from '../../model/mount';
import { inventoryOf, type Inventory } from './inventory';
import { releaseAt, releaseBy } from './releases';
import { GLANCE_FOLDERS, type Workspace } from './workspace';

export interface SessionRequest {
  /** The project's root by default. */
  readonly cwd?: string;
  /** `release` among them names a version, and `installed: no` leaves the project's own skills where they lie. */
  readonly options?: Options;
  readonly variables?: Readonly<Record<string, string>>;
  /** What else is known of the release, as from a log. */
  readonly signs?: readonly Sign[];
}

/** One root with its config. It holds no results itself, so it is cheap and never out of date. */
export class Project {
  readonly key: string;
  readonly files: Files;

  /**
   * `guests` are harnesses that apply because a file in their home is being judged; or all do.
   * `witnesses` stand for all the working folders below the root, for an answer that cannot wait.
   */
  constructor(
    readonly workspace: Workspace,
    readonly root: string,
    private readonly guests: readonly string[] | 'all' = [],
    readonly witnesses?: readonly string[],
  ) {
    this.key = `${workspace.key}\n${root}\n${guests}\n${witnesses}`;
    this.files = workspace.files;
    workspace.roots.add(root);
  }

  seenFrom(witnesses: readonly string[]): Project {
    return new Project(this.workspace, this.root, this.guests, witnesses);
  }

  get config(): Config {
    return readConfig(this.files, this.root);
  }

  get machine(): Machine {
    return this.workspace.machineOf(this.root);
  }

  get inventory(): Inventory {
    const homes = this.workspace.homesOf(this.root).map(({ folder }) => folder);
    const enough = this.workspace.walkLimitOf(this.root);
    return inventoryOf(this.files, this.root, [this.machine.home, ...homes], enough);
  }

  /** Those that are asked for, else those whose marks are in the project, else the default ones. */
  get harnesses(): readonly Harness[] {
    const { guests } = this;
    if (guests === 'all') return HARNESSES;
    const choose = (): readonly string[] => {
      const asked = this.workspace.settings.harnesses ?? this.config.harnesses;
      if (asked) return asked;
      const { marks } = this.inventory;
      const defaults = HARNESSES.filter(({ isDefault }) => isDefault).map(({ id }) => id);
      return [...(marks.length > 0 ? marks : defaults), ...guests];
    };
    const ids = this.files.memo(Project, this.key, choose, sameJson);
    return HARNESSES.filter(({ id }) => ids.includes(id));
  }

  /** Those of them that are not just assumed, for a name that many read or for want of any. */
  get harnessesInUse(): readonly Harness[] {
    const isAsked =
      this.guests === 'all' || !!(this.workspace.settings.harnesses ?? this.config.harnesses);
    if (isAsked) return this.harnesses;
    const ids = this.files.memo(this.sessionOf, this.key, () => this.inventory.ownMarks, sameJson);
    return this.harnesses.filter(({ id }) => ids.includes(id) || this.guests.includes(id));
  }

  /** Its own plugins, or itself as a collection of skills. */
  get ownInstalls(): readonly Install[] {
    const key = `${this.workspace.key}\n${this.root}`;
    return this.files.memo(
      ownInstallsOf,
      key,
      () => ownInstallsOf(this.root, this.inventory),
      sameJson,
    );
  }

  session(assembler: Assembler, request: SessionRequest = {}): Session {
    return this.sessionOf(assembler, request, this.releaseOf(assembler, request));
  }

  private releaseOf(assembler: Assembler, { options = {}, signs = [] }: SessionRequest): Release {
    const { id, releases } = assembler;
    const version =
      options.release || (this.workspace.settings.releases?.[id] ?? this.config.releases[id]);
    if (!version && !assembler.signs) return releases[0];
    const choose = (): Release => {
      if (version) return releaseAt(assembler, version);
      const own = assembler.signs?.(this.sessionOf(assembler, { options }, releases[0])) ?? [];
      return releaseBy(assembler, [...signs, ...own]);
    };
    const key = JSON.stringify([this.workspace.key, this.root, id, version, options, signs]);
    return this.files.memo(releaseBy, key, choose, sameJson);
  }

  private sessionOf(assembler: Assembler, request: SessionRequest, release: Release): Session {
    const { cwd = this.root, variables = {} } = request;
    const {
      trusted = true,
      options: asked,
      installs = [],
      editorSettings,
    } = this.workspace.settings;
    const { config, machine, files, root } = this;
    const options = Object.fromEntries(
      [config.options[assembler.id], asked, request.options]
        .flatMap((layer) => Object.entries(layer ?? {}))
        .filter(([, value]) => value !== undefined),
    );
    const { window } = config.limits;
    const facts = [this.workspace.key, root, cwd, options, variables, window, machine.home];
    return {
      ...machine,
      key: JSON.stringify([...facts, release.version]),
      files,
      release,
      cwd,
      root,
      options,
      variables: new Map(Object.entries(variables)),
      window,
      confinedTo: trusted ? undefined : root,
      editorSettings,
      installs: () => [
        ...(options.installed === 'no' ? [] : this.ownInstalls).filter(
          ({ folder }) => !installs.includes(folder),
        ),
        ...installs.map((folder) => givenInstallOf(files, folder)),
      ],
      isTemplate: (path) => matchesIn(root, this.config.isTemplate, path),
    };
  }

  /** Ids of the harnesses in whose home the path lies. A project inside a home is not "at home". */
  harnessesAtHome(path: string): string[] {
    return this.workspace
      .homesOf(this.root)
      .filter(({ folder }) => paths.isWithin(folder, path))
      .filter(({ folder }) => !paths.isWithin(folder, this.root) || folder === this.root)
      .flatMap(({ harnesses }) => harnesses);
  }

  /** Whether the path lies in the project, and in no harness's home. */
  owns(path: string): boolean {
    return paths.isWithin(this.root, path) && this.harnessesAtHome(path).length === 0;
  }

  /** A path as people know it. */
  display(path: string): string {
    return paths.display(path, { root: this.root, home: this.machine.home });
  }
}

/** The project that judges a file or folder. One in a harness's home goes to the first folder's. */
export function projectOf(workspace: Workspace, path: string): Project {
  const folder = workspace.files.isFolder(path) ? path : paths.dirname(path);
  const own = new Project(workspace, workspace.rootOf(folder));
  const [first] = workspace.settings.folders;
  const host = first === undefined ? own : new Project(workspace, workspace.rootOf(first));
  for (const project of [own, host]) {
    const owners = project.harnessesAtHome(path);
    if (owners.length === 0) continue;
    const judge = project.config.home === undefined ? host : project;
    const applies = judge.harnesses.some(({ id }) => owners.includes(id));
    return applies ? judge : new Project(workspace, judge.root, owners);
  }
  return own;
}

/** `projectOf`, but a large project is judged by its top folders, for an answer that cannot wait. */
export function glanceAt(workspace: Workspace, path: string): Project {
  const project = projectOf(workspace.glance, path);
  return project.inventory.folders.length < GLANCE_FOLDERS ? projectOf(workspace, path) : project;
}
