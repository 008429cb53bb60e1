// The folders that are judged as installed, and how a harness without plugins takes their skills.
import { cached } from '../../cached';
import { sameJson, type Files } from '../../files/files';
import * as paths from '../../files/paths';
import { query } from '../../files/query';
import type { Install } from '../../model/mount';
import type { Finder, Source } from '../../model/source';
import { inventoryOf, type Inventory } from './inventory';
import { harnessFolderIn } from './patterns';

/** Skills there are shown or translated, and no installer takes them beside those at the top. */
const NOT_PUBLISHED =
  /^(?:docs?|examples?|samples?|i18n|locales?|translations?|archived?|deprecated|dist|zh|ja|ko|[a-z]{2}[-_][A-Z][A-Za-z]{1,3})$/;

/** Those in the folder that lie in no harness's own folder, and in no other skill. */
function publishedIn(folder: string, all: readonly string[]): string[] {
  const holders = new Set(all.map(paths.dirname));
  const groupsOf = (path: string): string[] =>
    paths.relativePosix(folder, path).split('/').slice(0, -2);
  const free = all.filter(
    (path) =>
      paths.isWithin(folder, path) &&
      paths.basename(path) === 'SKILL.md' &&
      harnessFolderIn(groupsOf(path)) < 0 &&
      !paths
        .descent(folder, paths.dirname(path))
        .slice(1, -1)
        .some((above) => holders.has(above)),
  );
  const main = free.filter((path) => !groupsOf(path).some((name) => NOT_PUBLISHED.test(name)));
  return main.length > 0 ? main : free;
}

/** A project is installed if it holds plugins, or has skills and none in a harness's folder. */
export function ownInstallsOf(
  root: string,
  { skills, plugins }: Inventory,
  mountedFrom: (install: Install) => readonly Source[],
): Install[] {
  if (plugins.length === 0) {
    const isApplication = skills.some(
      (path) => harnessFolderIn(paths.relativePosix(root, path).split('/')) >= 0,
    );
    return skills.length > 0 && !isApplication
      ? [{ folder: root, origin: 'project', skills: publishedIn(root, skills) }]
      : [];
  }
  return plugins
    .filter((folder) => !plugins.some((other) => other !== folder && paths.isWithin(other, folder)))
    .map((folder) => {
      const install: Install = { folder, origin: 'project' };
      const skillFolders = skillFoldersOf(mountedFrom(install), plugins);
      const held = skills.filter((path) => isAmongSkills({ skillFolders }, path));
      return { ...install, skillFolders, skills: publishedIn(folder, held) };
    });
}

/** Those that the manifests name, and each plugin's `skills`. Unknown if no harness can read them. */
function skillFoldersOf(
  sources: readonly Source[],
  plugins: readonly string[],
): string[] | undefined {
  const mounted = sources.filter(({ kind, mount }) => kind === 'skill' && mount?.plugin);
  const folders = [...plugins, ...mounted.flatMap(({ mount }) => mount?.plugin?.folder ?? [])];
  const usual = folders.map((folder) => paths.child(folder, 'skills'));
  return mounted.length > 0
    ? [...new Set([...mounted.map(({ root }) => root), ...usual])]
    : undefined;
}

/** Whether a SKILL.md at this path of a plugin is meant as one of its skills. */
function isAmongSkills({ skillFolders }: Pick<Install, 'skillFolders'>, path: string): boolean {
  return skillFolders?.some((folder) => paths.isWithin(folder, path)) ?? true;
}

/** A SKILL.md in a plugin that no installer takes, such as a template or a piece of one. */
export function isFragment(installs: readonly Install[], path: string): boolean {
  return installs.some((each) => paths.isWithin(each.folder, path) && !isAmongSkills(each, path));
}

export const givenInstallOf = query(
  (files: Files, folder: string): Install => ({
    folder,
    origin: 'flag',
    skills: publishedIn(folder, inventoryOf(files, folder, []).skills),
  }),
  sameJson,
);

function rootOf(skill: string): string {
  return paths.dirname(paths.dirname(skill));
}

const findersOf = cached(({ skills = [] }: Install) =>
  cached(({ listedName }: Finder): Finder => ({
    find: () => skills,
    listedName: listedName && ((file) => listedName(file, rootOf(file.path))),
  })),
);

/** Each skill as if its folder lay in the best of these roots. */
export function asCollection(sources: readonly Source[], install: Install): Source[] {
  const { folder, origin, skills = [] } = install;
  const roots = sources.filter(({ kind, mount }) => kind === 'skill' && !mount);
  const best = roots.find(({ off }) => !off) ?? roots[0];
  const isInRoot = (path: string): boolean => roots.some(({ root }) => paths.isWithin(root, path));
  if (!best || skills.every(isInRoot)) return [];
  const { read } = best;
  return [
    {
      ...best,
      root: folder,
      finder: findersOf(install)(best.finder),
      read: read && ((file) => read(file, rootOf(file.path))),
      isReadOnly: true,
      mount: { origin },
    },
  ];
}
