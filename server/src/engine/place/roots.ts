// The folders in which the harnesses look for skills, commands and subagents.

import { Files, sameJson } from '../../files/files';
import * as paths from '../../files/paths';
import { query } from '../../files/query';
import { walk } from '../../files/search';
import type { Kind } from '../../model/kinds';
import { Project } from '../project/project';
import { allCatalogRunsOf, type CatalogRun } from '../runs/runs';

/** How many folders that only group skills are searched for links. */
const DEEPEST_GROUP = 2;

export function isSkillRoot(runs: readonly CatalogRun[], folder: string): boolean {
  return runs.some(({ catalog }) =>
    catalog.present.some(({ kind, root, mount }) => kind === 'skill' && root === folder && !mount),
  );
}

/** The folder of skills that holds the path, in a plugin that the project publishes. */
export function pluginRootOf(runs: readonly CatalogRun[], path: string): string | undefined {
  return runs
    .flatMap(({ catalog }) => catalog.present)
    .filter(({ kind, mount }) => kind === 'skill' && mount?.plugin && mount.origin === 'project')
    .find(({ root, mount }) => root !== mount?.plugin?.folder && paths.isWithin(root, path))?.root;
}

/** Those in which the user may put files, whether they exist or not. */
export function writableRootsOf(runs: readonly CatalogRun[]): string[] {
  const sources = runs.flatMap(({ catalog }) => catalog.sources);
  return [...new Set(sources.flatMap(({ root, isReadOnly }) => (isReadOnly ? [] : root)))];
}

/** The links that lead nowhere and stand for the root, or for a skill in it. */
const brokenLinksIn = query((files: Files, root: string): string[] => {
  const inside = walk(files, root, {
    depth: DEEPEST_GROUP,
    skipsFolder: (name, parent) =>
      name.startsWith('.') ||
      name === 'node_modules' ||
      files.exists(paths.join(parent, name, 'SKILL.md')),
    takes: (name) => !name.startsWith('.') && !name.endsWith('.md'),
  });
  return [root, ...inside].filter((path) => isBrokenLink(files, path));
}, sameJson);

export function brokenLinksOf(files: Files, runs: readonly CatalogRun[]): string[] {
  return writableRootsOf(runs).flatMap((root) => brokenLinksIn(files, root));
}

/** The runs with a root that holds this link, if it leads nowhere. */
export function runsMissingLink(
  files: Files,
  path: string,
  runs: readonly CatalogRun[],
): CatalogRun[] {
  const isIt = (link: string): boolean => files.identity(link) === files.identity(path);
  return isBrokenLink(files, path)
    ? runs.filter((run) => brokenLinksOf(files, [run]).some(isIt))
    : [];
}

function isBrokenLink(files: Files, path: string): boolean {
  return !files.exists(path) && files.isLink(path) && files.read(path).fault === 'broken-link';
}

/** Whether a file of this kind other than `path` has the name, as its own or as its folder's. */
export function isNameTaken(project: Project, kind: Kind, name: string, path: string): boolean {
  const { files } = project;
  const isOther = (other: string): boolean =>
    files.exists(other) && files.identity(other) !== files.identity(path);
  return allCatalogRunsOf(project).some(
    ({ catalog }) =>
      catalog.form.kinds.includes(kind) &&
      (catalog.hasOther(name, path) ||
        catalog.present.some(({ root }) => isOther(paths.join(root, name, 'SKILL.md')))),
  );
}
