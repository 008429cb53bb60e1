import { sameJson, type Files } from '../../files/files';
import * as paths from '../../files/paths';
import { walk } from '../../files/search';
import { textLinkTarget } from '../../files/text-link';
import { skillDocument } from '../../syntax/skill';
import { harnessFolderIn } from '../project/patterns';
import type { Project } from '../project/project';
import type { CatalogRun } from '../runs/runs';

/** Folders in which a harness's own folder keeps things other than installed skills. */
const NOT_FOR_SKILLS = new Set(['plugins', 'extensions', 'worktrees', 'templates', 'hooks']);
/** How many folders that only group skills are searched for links. */
const DEEPEST_GROUP = 2;
const SKILL_FOLDERS = new Set(['assets', 'references', 'scripts', 'templates']);

/**
 * Where a skill lies that no catalog lists. `misplaced`: in or beside a root, so it was meant to
 * load. `bundled`: among another skill's files. `elsewhere`: published, to be installed by others.
 */
export function skillPlaceOf(
  { root, files }: Project,
  path: string,
  runs: readonly CatalogRun[],
): 'misplaced' | 'bundled' | 'elsewhere' {
  const places = runs.flatMap(({ catalog }) => catalog.roots.map((source) => source.root));
  const holdsSkill = (folder: string): boolean => files.isFile(paths.child(folder, 'SKILL.md'));
  const base = paths.isWithin(root, path) ? root : (paths.ancestors(path).at(-1) ?? root);
  const segments = paths.relativePosix(base, path).split('/');
  const dotFolder = harnessFolderIn(segments);
  const isBesideRoot = dotFolder >= 0 && !NOT_FOR_SKILLS.has(segments[dotFolder + 1] ?? '');
  const top =
    places.find((place) => paths.isWithin(place, path)) ??
    (isBesideRoot ? paths.join(base, ...segments.slice(0, dotFolder + 1)) : undefined);
  if (top === undefined) {
    const isSample = (folder: string): boolean =>
      SKILL_FOLDERS.has(paths.basename(folder)) && holdsSkill(paths.dirname(folder));
    return paths.descent(base, paths.dirname(path)).some(isSample) ? 'bundled' : 'elsewhere';
  }
  const between = paths.descent(top, paths.dirname(path)).slice(1, -1);
  return between.some(holdsSkill) ? 'bundled' : 'misplaced';
}

/** Whether a file by another name than `SKILL.md` lies in a skill root and is written as a skill. */
export function isLooseSkill(files: Files, path: string, runs: readonly CatalogRun[]): boolean {
  const folder = paths.dirname(path);
  const isInRoot = runs.some(({ catalog }) =>
    catalog.present.some(({ root, mount }) => root === folder && !mount),
  );
  const file = isInRoot && path.endsWith('.md') ? files.tryRead(path) : undefined;
  return !!file && ['name', 'description'].every((key) => skillDocument(file).field(key));
}

/** The runs with a root that holds this link, if it leads nowhere. */
export function runsMissingLink(
  files: Files,
  path: string,
  runs: readonly CatalogRun[],
): CatalogRun[] {
  if (!isDangling(files, path)) return [];
  const isIt = (link: string): boolean => files.identity(link) === files.identity(path);
  return runs.filter((run) => danglingLinksOf(files, run).some(isIt));
}

/** The links that lead nowhere and stand for a root, or for a skill in one. */
export function danglingLinksOf(files: Files, { catalog }: CatalogRun): string[] {
  const inRoot = (root: string): string[] =>
    [
      root,
      ...walk(files, root, {
        depth: DEEPEST_GROUP,
        skipsFolder: (name, parent) =>
          name.startsWith('.') ||
          name === 'node_modules' ||
          files.exists(paths.join(parent, name, 'SKILL.md')),
        takes: (name) => !name.startsWith('.') && !name.endsWith('.md'),
      }),
    ].filter((path) => isDangling(files, path));
  return catalog.sources.flatMap(({ root, isReadOnly }) =>
    isReadOnly ? [] : files.memo(danglingLinksOf, root, () => inRoot(root), sameJson),
  );
}

function isDangling(files: Files, path: string): boolean {
  return !files.exists(path) && files.isLink(path) && files.read(path).fault === 'broken-link';
}

/** Whether a skill other than `path` has the name, as its own or as its folder's, in any root. */
export function isNameTaken(
  files: Files,
  runs: readonly CatalogRun[],
  name: string,
  path: string,
): boolean {
  const isOther = (other: string): boolean =>
    files.exists(other) && files.identity(other) !== files.identity(path);
  return runs.some(
    ({ catalog }) =>
      catalog.hasOther(name, path) ||
      catalog.present.some(({ root }) => isOther(paths.join(root, name, 'SKILL.md'))),
  );
}

/** Whether an entry of a root was meant as a skill, though no catalog takes it for one. */
export function isStraySkill(files: Files, path: string, runs: readonly CatalogRun[]): boolean {
  return isLooseSkill(files, path, runs) || runsMissingLink(files, path, runs).length > 0;
}

/** Whether a link that was saved as text stands for a harness's folder, or for a skill in one. */
export function isTextLinkAmongRoots({ root, files }: Project, path: string): boolean {
  const segments = paths.relativePosix(root, path).split('/');
  return !paths.extname(path) && harnessFolderIn(segments) >= 0 && !!textLinkTarget(files, path);
}
