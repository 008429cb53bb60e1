import * as paths from '../../files/paths';
import { query } from '../../files/query';
import { isPresent, walk } from '../../files/search';
import { distinctBy } from '../../lists';
import { isSkillFileName } from '../../syntax/skill';
import { brokenLinksOf, writableRootsOf } from '../place/roots';
import { isFolderIgnored, isIgnored, isIgnoredByConfig } from '../project/ignored';
import { inventoryOf } from '../project/inventory';
import { projectOf, type Project } from '../project/project';
import { isSampleProject, sampleFolderOf } from '../project/samples';
import type { Workspace } from '../project/workspace';
import { sourcesOf } from '../runs/assemble';
import { listingsOf } from '../runs/listings';
import { promptIndexOf } from '../runs/prompt-files';
import { harnessIndexOf } from '../runs/readings';
import { catalogRunsOf, harnessRunsOf } from '../runs/runs';
import { caseFilesOf, isCaseFile } from './case-files';
import { bundleOf, isBundledText } from './bundled';
import { recordOf } from './record';

const MISPLACED_SKILL_DEPTH = 4;

/** Every file that some run read or passed over in a skill root, in the project or not. */
const filesRead = query((project: Project): readonly string[] => {
  const { files } = project;
  if (project.inventory.isTooLarge) return [];
  const read = [...harnessIndexOf(project).values(), ...promptIndexOf(project).values()];
  // What a user has installed shares the budget, and is not theirs to mend.
  const listed = listingsOf(project).flatMap((each) =>
    each.source.mount?.origin === 'home' ? [] : each.paths,
  );
  const roots = harnessRunsOf(project)
    .flatMap(({ harness, session }) => sourcesOf(harness, session))
    .flatMap(({ root, kind, mount }) =>
      kind === 'instructions' || (mount && !(mount.plugin && mount.origin === 'project'))
        ? []
        : root,
    );
  const inRoots = [...new Set(roots)]
    .flatMap((root) => [root, ...files.list(root).map(({ name }) => paths.child(root, name))])
    .filter((path) => files.isFile(path) && recordOf(project, path).kind === 'skill');
  const all = [
    ...read.map(({ path }) => path),
    ...listed,
    ...inRoots,
    ...brokenLinksOf(files, catalogRunsOf(project)),
  ];
  return [...new Set(all)].filter((path) => isPresent(files, path));
});

/** Of the paths that lead to one file, the first. */
function distinct(project: Project, candidates: readonly string[]): string[] {
  const { files } = project;
  const byIdentity = new Map<string, string>();
  for (const path of candidates) {
    const identity = files.identity(path);
    const first = byIdentity.get(identity);
    if (!first || (files.isLink(first) && !files.isLink(path))) byIdentity.set(identity, path);
  }
  return [...byIdentity.values()].sort(paths.compareCodeUnits);
}

/** Its agent files, and the others in it that a harness reads. Ignored ones are left out. */
export const ownFilesOf = query((project: Project): readonly string[] => {
  const { files, root } = project;
  const { instructions, skills, prompts, unwalked } = project.inventory;
  const walked = new Set([...instructions, ...skills, ...prompts, ...unwalked]);
  const cases = skills
    .flatMap((skill) => caseFilesOf(project, skill))
    .filter((path) => isCaseFile(project, path));
  const others = [...filesRead(project), ...cases].filter(
    (path) => !walked.has(path) && project.owns(path) && !isIgnored(files, root, path),
  );
  const config = project.config.path;
  return distinct(project, [...walked, ...others, ...(config ? [config] : [])]);
});

/** Its own files in a folder. One that git ignores, or one of samples, is walked all the same, as it was asked for. */
export function ownFilesIn(project: Project, folder: string): readonly string[] {
  const { files, root } = project;
  const isInside = (path: string): boolean => paths.isWithin(folder, path);
  const isPassedOver = (): boolean =>
    isFolderIgnored(files, root, folder) || !!sampleFolderOf(files, root, folder);
  if (!paths.isWithin(root, folder) || !isPassedOver()) {
    return ownFilesOf(project).filter(isInside);
  }
  const { instructions, skills, prompts } = inventoryOf(files, folder, []);
  const found = [...instructions, ...skills, ...prompts, ...filesRead(project).filter(isInside)];
  return distinct(project, found).filter(
    (path) => project.owns(path) && !isIgnoredByConfig(files, root, path),
  );
}

/** The text files that the skills among these agent files lead to, each with the first that does. */
function bundledBy(project: Project, own: readonly string[]): Map<string, string> {
  const pairs = own
    .filter((path) => isSkillFileName(path) && recordOf(project, path).fates.length > 0)
    .flatMap((skill) => bundleOf(project, skill).texts.map((path) => [path, skill] as const));
  return new Map(distinctBy(pairs, ([path]) => project.files.identity(path)));
}

const skillsByBundled = query((project: Project) => bundledBy(project, ownFilesOf(project)));

/** The text files that its skills lead to. None of them is an agent file. */
export function bundledFilesOf(project: Project): string[] {
  return [...skillsByBundled(project).keys()];
}

/** For a file that is no agent file: the skill that leads to it, and by choice one that holds it. */
export const skillLeadingTo = query((project: Project, path: string): string | undefined => {
  if (!isBundledText(path) || !project.owns(path) || recordOf(project, path).form) return undefined;
  const holder = paths
    .descent(project.root, paths.dirname(path))
    .map((folder) => paths.child(folder, 'SKILL.md'))
    .findLast((skill) => project.files.isFile(skill) && bundledBy(project, [skill]).has(path));
  return holder ?? skillsByBundled(project).get(path);
}, Object.is);

/** What `check` checks: the agent files at or below these paths and what their skills lead to, each with its project. */
export function filesUnder(
  workspace: Workspace,
  targets: readonly string[],
  { home = true } = {},
): Map<string, Project> {
  const found = new Map<string, Project>();
  const visited = new Map<string, Project>();
  const add = (path: string, project: Project): void => {
    if (!found.has(path)) found.set(path, project);
  };
  const visit = (target: string): void => {
    const project = projectOf(workspace, target);
    visited.set(project.key, project);
    if (!workspace.files.isFolder(target)) return add(target, project);
    const isUnder = (path: string): boolean => paths.isWithin(target, path);
    const own = ownFilesIn(project, target);
    const bundled = [...bundledFilesOf(project), ...bundledBy(project, own).keys()].filter(isUnder);
    for (const path of distinct(project, [...own, ...bundled])) add(path, project);
    if (project.harnessesAtHome(target).length > 0) {
      for (const path of homeFilesOf(project).filter(isUnder)) add(path, project);
    }
    project.inventory.nestedProjects
      .filter((nested) => isUnder(nested) && !isSampleProject(workspace.files, target, nested))
      .forEach(visit);
  };
  targets.forEach(visit);
  for (const project of home ? visited.values() : []) {
    for (const path of homeFilesOf(project)) add(path, project);
  }
  return found;
}

/** The files outside it that the harnesses which apply read. */
export const homeFilesOf = query((project: Project): readonly string[] => {
  const { files } = project;
  const nearRoots = writableRootsOf(catalogRunsOf(project))
    .filter((place) => !project.owns(place))
    .flatMap((place) =>
      walk(files, place, {
        depth: MISPLACED_SKILL_DEPTH,
        skipsFolder: (name) => name.startsWith('.') || name === 'node_modules',
        takes: isSkillFileName,
      }),
    );
  const realRoot = files.identity(project.root);
  // A link from a home into the project leads to a file that is judged where it really is.
  const isLinkedIn = (path: string): boolean =>
    !paths.isWithin(project.root, path) && paths.isWithin(realRoot, files.identity(path));
  const outside = [...filesRead(project), ...nearRoots].filter(
    (path) => !project.owns(path) && !isLinkedIn(path),
  );
  return distinct(project, outside);
});
