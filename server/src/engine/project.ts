import { sameJson, type Files } from '../files/files';
import * as paths from '../files/paths';
import { HARNESSES } from '../harnesses';
import type { Assembler, Harness, Machine, Options, Session } from '../model/harness';
import type { Fate, FileKind, Finding } from '../rules/rule';
import { matchesIn, type Config } from './config/config';
import { readConfig } from './config/read';
import { fatesOf, kindOf } from './fates';
import { findingsOf, type Tier } from '../features/check/findings';
import { inventoryOf, type Inventory } from './inventory';
import { neighboursOf, overridesOf, type Override } from '../features/editing/overrides';
import { homeFilesOf, ownFilesOf } from './project-files';
import { promptFilesOf } from './prompt-files';
import { matrixOf, whyOf, type FileReach } from '../features/reach';
import type { Workspace } from './workspace';

export interface SessionRequest {
  /** The project's root by default. */
  readonly cwd?: string;
  readonly options?: Options;
  readonly variables?: Readonly<Record<string, string>>;
}

/** One root with its config. It holds no results itself, so it is cheap and never out of date. */
export class Project {
  readonly key: string;
  readonly files: Files;

  /** `guests` are harnesses that apply because a file in their home is being judged; or all do. */
  constructor(
    readonly workspace: Workspace,
    readonly root: string,
    private readonly guests: readonly string[] | 'all' = [],
  ) {
    this.key = `${workspace.key}\n${root}\n${guests}`;
    this.files = workspace.files;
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

  session(assembler: Assembler, request: SessionRequest = {}): Session {
    const { cwd = this.root, variables = {} } = request;
    const { trusted = true, options: asked } = this.workspace.settings;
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
      key: JSON.stringify(facts),
      files,
      cwd,
      root,
      options,
      variables: new Map(Object.entries(variables)),
      window,
      confinedTo: trusted ? undefined : root,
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

  /** The project that judges a file in the home of `owners`. */
  homeProject(owners: readonly string[], host: Project): Project {
    const judge = this.config.home === undefined ? host : this;
    const applies = judge.harnesses.some(({ id }) => owners.includes(id));
    return applies ? judge : new Project(this.workspace, judge.root, owners);
  }

  /** A path as people know it. */
  display(path: string): string {
    return paths.display(path, { root: this.root, home: this.machine.home });
  }

  kindOf(path: string): FileKind {
    return kindOf(this, path);
  }

  /** What each harness that applies makes of the file, from each folder it may start in. */
  fates(path: string): readonly Fate[] {
    return fatesOf(this, path).fates;
  }

  /** In source order. The same array comes back until something that it depends on changes. */
  findings(path: string, tier?: Tier): readonly Finding[] {
    return findingsOf(this, path, tier);
  }

  overrides(path: string): Override[] {
    return overridesOf(this, path);
  }

  /** Other files whose findings this one can cause. */
  neighbours(path: string): string[] {
    return neighboursOf(this, path);
  }

  /** Without `cwd`, the file is judged from the folder that it belongs to. */
  why(path: string, cwd?: string): FileReach {
    return whyOf(this, path, cwd);
  }

  matrix(cwd?: string): FileReach[] {
    return matrixOf(this, cwd);
  }

  /** Its agent files, and the others in it that a harness reads. Ignored ones are left out. */
  ownFiles(): readonly string[] {
    return ownFilesOf(this);
  }

  /** The prompt files that a walk finds. */
  promptFiles(): readonly string[] {
    return promptFilesOf(this);
  }

  /** The files outside it that the harnesses which apply read. */
  homeFiles(): readonly string[] {
    return homeFilesOf(this);
  }
}
