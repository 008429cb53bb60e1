import { sameJson, type Files } from '../../files/files';
import * as paths from '../../files/paths';
import { query } from '../../files/query';
import { findRoot } from '../../files/search';
import { HARNESSES } from '../../harnesses';
import { distinctBy, isSameList } from '../../lists';
import type { Assembler, Harness } from '../../model/harness';
import type { Install } from '../../model/mount';
import type { Release, Sign } from '../../model/release';
import type { Machine, Options, Session } from '../../model/session';
import type { Value } from '../../model/values';
import type { Source } from '../../model/source';
import { matchesIn, type Config } from './config';
import { givenInstallOf, ownInstallsOf } from './installs';
import { inventoryOf, ROOT_MARKERS, type Inventory } from './inventory';
import { readConfig } from './read-config';
import { releaseAt, releaseBy } from './releases';
import { detectedUses, EVIDENCE, type Evidence, type Use } from './uses';
import { homesOn, machineOf, rootOf, type Home, type Workspace } from './workspace';

export interface SessionRequest {
  /** The project's root by default. */
  readonly cwd?: string;
  /** `release` among them names a version, and `installed: no` leaves the project's own skills where they lie. */
  readonly options?: Options;
  readonly variables?: Readonly<Record<string, Value>>;
  /** What else is known of the release, as from a log. */
  readonly signs?: readonly Sign[];
}

/** One root with its config. It holds no results itself, so it is cheap and never out of date. */
export class Project {
  readonly key: string;
  readonly files: Files;

  /** `added` are harnesses that apply because a file in their home is being judged; or all do. */
  constructor(
    readonly workspace: Workspace,
    readonly root: string,
    readonly added: readonly string[] | 'all' = [],
  ) {
    this.key = `${workspace.key} ${added} ${root}`;
    this.files = workspace.files;
    workspace.roots.add(root);
  }

  get config(): Config {
    return readConfig(this.files, this.root);
  }

  get machine(): Machine {
    return machineOf(this.workspace, this.root);
  }

  get homes(): readonly Home[] {
    return homesOf(this.workspace, this.root);
  }

  get inventory(): Inventory {
    return projectInventoryOf(this.workspace, this.root);
  }

  /** The harnesses that apply with the evidence for each, the strongest first. */
  get uses(): readonly Use[] {
    return usesOf(this);
  }

  /** The same, as if none were named. */
  get detectedUses(): readonly Use[] {
    return detectedUses(this, !this.workspace.settings.leavesOutHome);
  }

  /** Those that apply, in the order in which harnesses are shown. */
  get harnesses(): readonly Harness[] {
    return harnessesOf(this).applying;
  }

  /** Those of them that are not just assumed. */
  get harnessesInUse(): readonly Harness[] {
    return harnessesOf(this).inUse;
  }

  /** The project's harnesses: those that are named, else those whose own files it holds. They are the same on every machine. */
  get ownHarnesses(): readonly Harness[] {
    return harnessesOf(this).own;
  }

  /** Its own plugins, or itself as a collection of skills. */
  get ownInstalls(): readonly Install[] {
    return installsOf(this.workspace, this.root);
  }

  session(assembler: Assembler, request: SessionRequest = {}): Session {
    const { options = {}, signs = [] } = request;
    const { id, releases } = assembler;
    const version =
      options.release || (this.workspace.settings.releases?.[id] ?? this.config.releases[id]);
    const release =
      version || assembler.signs
        ? releaseOf(this, assembler, version, Object.entries(options), signs)
        : releases[0];
    return this.sessionAt(release, assembler, request);
  }

  sessionAt(release: Release, assembler: Assembler, request: SessionRequest): Session {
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
    return this.homes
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

const homesOf = query((workspace: Workspace, root: string) =>
  homesOn({ ...machineOf(workspace, root), files: workspace.files }),
);

const projectInventoryOf = query((workspace: Workspace, root: string): Inventory => {
  const { files, settings } = workspace;
  const homes = [
    machineOf(workspace, root).home,
    ...homesOf(workspace, root).map(({ folder }) => folder),
  ];
  const isProject =
    settings.folders.some((open) => paths.isWithin(open, root)) ||
    findRoot(files, root, ROOT_MARKERS);
  return inventoryOf(files, root, homes, isProject ? undefined : settings.walkLimit);
}, Object.is);

const installsOf = query((workspace: Workspace, root: string) => {
  const project = new Project(workspace, root);
  // The usual release, since the signs of another may lie in what is installed.
  const mountedFrom = (install: Install): Source[] =>
    HARNESSES.flatMap(
      (harness) =>
        harness.mount?.(project.sessionAt(harness.releases[0], harness, {}), install)?.sources ??
        [],
    );
  return ownInstallsOf(root, project.inventory, mountedFrom);
}, sameJson);

const usesOf = query(
  (project: Project): readonly Use[] => {
    const { added, workspace, config, files } = project;
    const asked = workspace.settings.harnesses;
    const among = (ids: readonly string[]): Harness[] =>
      HARNESSES.filter(({ id }) => ids.includes(id));
    if (added === 'all') return HARNESSES.map((harness) => ({ harness, evidence: 'named' }));
    const named = asked ?? config.harnesses;
    const path = asked ? undefined : config.path;
    if (named) return among(named).map((harness) => ({ harness, evidence: 'named', path }));
    const atHome = among(added).map((harness): Use => {
      const home = harness.homeOf({ ...project.machine, files });
      return files.isFolder(home)
        ? { harness, evidence: 'home', path: home }
        : { harness, evidence: 'assumed' };
    });
    const all = [...project.detectedUses, ...atHome].sort(
      (a, b) => EVIDENCE.indexOf(a.evidence) - EVIDENCE.indexOf(b.evidence),
    );
    return distinctBy(all, ({ harness }) => harness);
  },
  (a, b) => sameJson(a.map(factsOf), b.map(factsOf)),
);

function factsOf({ harness, evidence, path }: Use): unknown {
  return [harness.id, evidence, path];
}

const harnessesOf = query(
  (project: Project): Record<'applying' | 'inUse' | 'own', readonly Harness[]> => {
    const where = (holds: (evidence: Evidence) => boolean): Harness[] =>
      HARNESSES.filter((harness) =>
        project.uses.some((use) => use.harness === harness && holds(use.evidence)),
      );
    return {
      applying: where(() => true),
      inUse: where((evidence) => evidence !== 'assumed'),
      own: where((evidence) => evidence === 'named' || evidence === 'files'),
    };
  },
  (a, b) =>
    isSameList(a.applying, b.applying) && isSameList(a.inUse, b.inUse) && isSameList(a.own, b.own),
);

const releaseOf = query(
  (
    project: Project,
    assembler: Assembler,
    version: string | undefined,
    options: [string, string | undefined][],
    signs: readonly Sign[],
  ): Release => {
    if (version) return releaseAt(assembler, version);
    const usual = project.sessionAt(assembler.releases[0], assembler, {
      options: Object.fromEntries(options),
    });
    return releaseBy(assembler, [...signs, ...(assembler.signs?.(usual) ?? [])]);
  },
  sameJson,
);

/** The project of an agent that starts in the folder. */
export function projectAt(workspace: Workspace, folder: string): Project {
  return new Project(workspace, rootOf(workspace, folder));
}

/** The project that judges a file or folder. One in a harness's home goes to the first folder's. */
export function projectOf(workspace: Workspace, path: string): Project {
  const folder = workspace.files.isFolder(path) ? path : paths.dirname(path);
  const own = projectAt(workspace, folder);
  const [first] = workspace.settings.folders;
  const host = first === undefined ? own : projectAt(workspace, first);
  for (const project of [own, host]) {
    const owners = project.harnessesAtHome(path);
    if (owners.length === 0) continue;
    const judge = project.config.home === undefined ? host : project;
    const applies = judge.harnesses.some(({ id }) => owners.includes(id));
    return applies ? judge : new Project(workspace, judge.root, owners);
  }
  return own;
}
