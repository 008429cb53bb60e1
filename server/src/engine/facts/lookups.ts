// Indexes of a whole project, each made only once something asks.
import { sameJson, type Files } from '../../files/files';
import * as paths from '../../files/paths';
import { query } from '../../files/query';
import { HARNESSES } from '../../harnesses';
import { addTo } from '../../lists';
import type { Callable, Lookups, PlacedManifest } from '../../model/lookups';
import { stringOf } from '../../syntax/data';
import { MANIFEST_NAMES, manifestOf } from '../../syntax/manifest';
import { isSkillFileName, skillDocument } from '../../syntax/skill';
import { isSkillRoot } from '../place/roots';
import { ownerOf } from '../project/inventory';
import { mayHaveFile } from '../project/matching';
import type { Project } from '../project/project';
import { listingsOf, overflowsOf } from '../runs/listings';
import { catalogRunsFor, type CatalogRun } from '../runs/runs';
import { partialReachOf } from './partial-reach';
import { recordOf } from './record';
import { harmsOf } from './trial';
import { formerManifestsOf, removedNamesOf } from './former';
import { skillLeadingTo } from './project-files';

const foldersByEntry = query((project: Project): ReadonlyMap<string, string[]> => {
  const { files } = project;
  const index = new Map<string, string[]>();
  for (const folder of project.inventory.folders) {
    for (const { name } of files.list(folder)) addTo(index, name, folder);
  }
  return index;
});

const manifestsOf = query((project: Project): readonly PlacedManifest[] =>
  MANIFEST_NAMES.flatMap((name) =>
    (foldersByEntry(project).get(name) ?? []).flatMap((folder) => {
      const file = project.files.tryRead(paths.child(folder, name));
      return file ? { path: file.path, ...manifestOf(file) } : [];
    }),
  ),
);

/** An edit that leaves these as they were goes no further. */
const fieldsOf = query(
  (files: Files, path: string): Pick<Callable, 'description'> & { name?: string } => {
    const file = /\.mdc?$/.test(path) ? files.tryRead(path) : undefined;
    const [name, description, off] = ['name', 'description', 'disable-model-invocation'].map(
      (key) => file && skillDocument(file).field(key)?.value,
    );
    return {
      name: stringOf(name),
      description: off?.kind === 'scalar' && off.value === true ? undefined : stringOf(description),
    };
  },
  sameJson,
);

/** Every skill, command and subagent, listed or not, with each name by which some harness knows it. */
export const callablesOf = query((project: Project): readonly Callable[] => {
  const { files } = project;
  const all = new Map<
    string,
    Omit<Callable, 'names' | 'plugin'> & { names: string[]; plugin?: string }
  >();
  const add = (
    path: string,
    kind: Callable['kind'],
    root: string,
    isListed: boolean,
    plugin?: string,
  ): void => {
    const { name, description } = fieldsOf(files, path);
    const isSkill = isSkillFileName(path);
    const place = isSkill
      ? paths.basename(paths.dirname(path))
      : paths.relativePosix(root, path).replace(/(?:\.(?:prompt|agent))?\.\w+$/, '');
    const own = [place.replaceAll('/', ':'), place.replace(/.*\//, ''), name ?? ''].filter(Boolean);
    const known = all.get(files.identity(path)) ?? {
      path,
      kind,
      description,
      isListed,
      plugin,
      names: [],
    };
    const names = new Set([
      ...known.names,
      ...own,
      ...(plugin ? own.map((each) => `${plugin}:${each}`) : []),
    ]);
    known.plugin ??= plugin;
    known.names = [...names];
    all.set(files.identity(path), known);
  };
  const { leavesOutHome } = project.workspace.settings;
  for (const { source, paths: found } of listingsOf(project)) {
    const isListed =
      source.mount?.origin !== 'home' &&
      source.settings !== 'unlisted' &&
      (!leavesOutHome || !!source.mount || project.owns(source.root));
    for (const path of found)
      add(path, source.kind, source.root, isListed, source.mount?.plugin?.name);
  }
  for (const path of project.inventory.skills) add(path, 'skill', project.root, false);
  return [...all.values()];
});

const callablesByName = query((project: Project) => {
  const byName = new Map<string, Callable[]>();
  for (const callable of callablesOf(project)) {
    for (const name of callable.names) addTo(byName, name, callable);
  }
  return byName;
});

export function callablesNamed(project: Project, name: string): readonly Callable[] {
  return callablesByName(project).get(name) ?? [];
}

/** The folders from which a reader may take a relative path in this file, the likeliest first. */
export function basesOf(project: Project, path: string): string[] {
  const { root, files, ownInstalls } = project;
  const folder = paths.dirname(path);
  if (!paths.isWithin(root, path)) return [folder];
  const skill = skillLeadingTo(project, path);
  if (skill) return [...new Set([folder, ...basesOf(project, skill)])];
  const installed = ownInstalls
    .map((install) => install.folder)
    .filter((each) => paths.isWithin(each, path));
  return [
    ...new Set([
      folder,
      ownerOf(root, folder),
      root,
      ...installed,
      paths.dirname(files.realPath(path)),
    ]),
  ];
}

export function lookupsOf(project: Project, path: string): Lookups {
  const { files } = project;
  const catalogs = (): CatalogRun[] => catalogRunsFor(project, path);
  return {
    isSkillRoot: (folder) => isSkillRoot(catalogs(), folder),
    isNameTaken: (name) => catalogs().some(({ catalog }) => catalog.hasOther(name, path)),
    mayHaveFile: (base, glob, matches) => mayHaveFile(project, base, glob, matches),
    overflows: () => overflowsOf(project).byFile.get(files.identity(path)) ?? [],
    catalogCuts: () => overflowsOf(project).cuts.get(files.identity(path)) ?? [],
    partialReach: () => partialReachOf(project)[files.identity(path)],
    harmsOf: (fix) => harmsOf(project, fix),
    bases: () => basesOf(project, path),
    foldersWith: (name) => foldersByEntry(project).get(name) ?? [],
    manifests: () => manifestsOf(project),
    formerManifests: () => formerManifestsOf(project),
    removedNames: () => removedNamesOf(project),
    callables: () => callablesOf(project),
    callablesNamed: (name) => callablesNamed(project, name),
    fatesOf: (other) => recordOf(project, other).fates,
    isBuiltIn: (name) => HARNESSES.some(({ builtInNames }) => builtInNames?.has(name)),
  };
}
