// Every way in which a project's files are read: each harness from each folder, each prompt in each scope.
import { sameJson } from '../../files/files';
import * as paths from '../../files/paths';
import { query } from '../../files/query';
import { addTo } from '../../lists';
import type { Assembler } from '../../model/harness';
import type { Run } from '../../model/run';
import { promptRenderer } from '../../prompt';
import type { Project, SessionRequest } from '../project/project';
import { baseAssemblyOf, catalogsOf, sourcesOf } from './assemble';
import type { Catalog } from './catalog';

export interface CatalogRun extends Run {
  readonly catalog: Catalog;
}

/** Whether a run's findings count for the file: a preset that is not in use judges only its own. */
export function judges(run: Run, path: string): boolean {
  return run.folder === undefined || paths.isWithin(run.folder, path);
}

/** Whether it is the user's own program that renders a prompt file, and no harness. */
export function isRendering({ harness }: Run): boolean {
  return harness === promptRenderer;
}

/** The inventory's, and those with a file that only a harness's config makes instructions. */
export const workingFoldersOf = query((project: Project): readonly string[] => {
  const { files } = project;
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
}, sameJson);

function withVariants(project: Project, harness: Assembler, request: SessionRequest): Run[] {
  const session = project.session(harness, request);
  const variants = (harness.variants?.(session) ?? []).map(({ options, folder }) => ({
    harness,
    folder,
    session: project.session(harness, { ...request, options: { ...request.options, ...options } }),
  }));
  return [{ harness, session }, ...variants.filter((run) => run.session.key !== session.key)];
}

export const harnessRunsOf = query((project: Project): readonly Run[] => {
  const [, ...below] = workingFoldersOf(project);
  return project.harnesses.flatMap((harness) => [
    ...withVariants(project, harness, {}),
    ...below.map((cwd) => ({ harness, session: project.session(harness, { cwd }) })),
  ]);
});

export const runsOfPrompt = query((project: Project, file: string): readonly Run[] =>
  withVariants(project, promptRenderer, { options: { file } }),
);

/** The identities of a prompt file and of all that it pulls in. */
export const filesOfPrompt = query((project: Project, file: string): readonly string[] => {
  const { files } = project;
  const { configFiles = [] } = baseAssemblyOf(
    promptRenderer,
    project.session(promptRenderer, { options: { file } }),
  );
  return configFiles.map((each) => files.identity(each));
}, sameJson);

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
export const catalogRunsOf = query((project: Project): readonly CatalogRun[] =>
  allCatalogRunsOf(project).filter(({ catalog }) => catalog.form.kinds.includes('skill')),
);

/** Most folders give a harness the same catalog, which is then judged once. */
export const allCatalogRunsOf = query((project: Project): readonly CatalogRun[] => {
  const distinct = new Map<string, CatalogRun>();
  for (const run of harnessRunsOf(project)) {
    for (const catalog of catalogsOf(run.harness, run.session)) {
      const key = [run.harness.id, run.folder, catalog.form.kinds, catalog.signature].join('\n');
      if (!distinct.has(key)) distinct.set(key, { ...run, catalog });
    }
  }
  return [...distinct.values()];
});
