// Every way in which a project's files are read: each harness from each folder, each prompt in each scope.
import { sameJson } from '../../files/files';
import * as paths from '../../files/paths';
import { addTo } from '../../lists';
import type { Assembler } from '../../model/harness';
import type { Run } from '../../model/run';
import { promptRenderer } from '../../prompt';
import { baseAssemblyOf, catalogsOf, sourcesOf } from './assemble';
import type { Catalog } from './catalog';
import type { Project, SessionRequest } from '../project/project';

export interface CatalogRun extends Run {
  readonly catalog: Catalog;
}

/** Whether a run's findings count for the file: a preset that is not in use judges only its own. */
export function judges(run: Run, path: string): boolean {
  return run.folder === undefined || paths.isWithin(run.folder, path);
}

/** The inventory's, and those with a file that only a harness's config makes instructions. */
export function workingFoldersOf(project: Project): readonly string[] {
  const { files, root, witnesses } = project;
  if (witnesses) return [...new Set([root, ...witnesses])];
  const find = (): readonly string[] => {
    const { workingFolders, folders } = project.inventory;
    const names = new Set(
      project.harnesses
        .flatMap((harness) => sourcesOf(harness, project.session(harness)))
        .flatMap(({ customNames = [] }) => customNames),
    );
    if (names.size === 0) return workingFolders;
    const known = new Set(workingFolders);
    return folders.filter(
      (folder) => known.has(folder) || files.list(folder).some(({ name }) => names.has(name)),
    );
  };
  return files.memo(workingFoldersOf, project.key, find, sameJson);
}

function withVariants(project: Project, harness: Assembler, request: SessionRequest): Run[] {
  const session = project.session(harness, request);
  const variants = (harness.variants?.(session) ?? []).map(({ options, folder }) => ({
    harness,
    folder,
    session: project.session(harness, { ...request, options: { ...request.options, ...options } }),
  }));
  return [{ harness, session }, ...variants.filter((run) => run.session.key !== session.key)];
}

export function harnessRunsOf(project: Project): readonly Run[] {
  return project.files.memo(harnessRunsOf, project.key, () => {
    const [, ...below] = workingFoldersOf(project);
    return project.harnesses.flatMap((harness) => [
      ...withVariants(project, harness, {}),
      ...below.map((cwd) => ({ harness, session: project.session(harness, { cwd }) })),
    ]);
  });
}

export function runsOfPrompt(project: Project, file: string): readonly Run[] {
  return project.files.memo(runsOfPrompt, `${project.key}\n${file}`, () =>
    withVariants(project, promptRenderer, { options: { file } }),
  );
}

/** The identities of a prompt file and of all that it pulls in. */
export function filesOfPrompt(project: Project, file: string): readonly string[] {
  const { files } = project;
  const find = (): string[] => {
    const { configFiles = [] } = baseAssemblyOf(
      promptRenderer,
      project.session(promptRenderer, { options: { file } }),
    );
    return configFiles.map((each) => files.identity(each));
  };
  return files.memo(filesOfPrompt, `${project.key}\n${file}`, find, sameJson);
}

/** A prompt file that another includes is judged as part of that one, unless they form a cycle. */
export function runsOfPrompts(project: Project, among: readonly string[]): Run[] {
  const prompts = [...new Set(among)].map((path) => ({
    identity: project.files.identity(path),
    runs: runsOfPrompt(project, path),
    reads: new Set(filesOfPrompt(project, path)),
  }));
  const includers = new Map<string, string[]>();
  for (const { identity, reads } of prompts) {
    for (const read of reads) addTo(includers, read, identity);
  }
  return prompts
    .filter(({ identity, reads }) =>
      (includers.get(identity) ?? []).every((other) => other === identity || reads.has(other)),
    )
    .flatMap(({ runs }) => runs);
}

export function catalogRunsFor(project: Project, path: string): CatalogRun[] {
  return catalogRunsOf(project).filter((run) => judges(run, path));
}

/** Those that list skills. */
export function catalogRunsOf(project: Project): readonly CatalogRun[] {
  return project.files.memo(catalogRunsOf, project.key, () =>
    allCatalogRunsOf(project).filter(({ catalog }) => catalog.form.kinds.includes('skill')),
  );
}

/** Most folders give a harness the same catalog, which is then judged once. */
export function allCatalogRunsOf(project: Project): readonly CatalogRun[] {
  return project.files.memo(allCatalogRunsOf, project.key, () => {
    const distinct = new Map<string, CatalogRun>();
    for (const run of harnessRunsOf(project)) {
      for (const catalog of catalogsOf(run.harness, run.session)) {
        const key = [run.harness.id, run.folder, catalog.form.kinds, catalog.signature].join('\n');
        if (!distinct.has(key)) distinct.set(key, { ...run, catalog });
      }
    }
    return [...distinct.values()];
  });
}
