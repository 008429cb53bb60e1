// Which files of a project a glob matches.
import picomatch from 'picomatch';
import * as paths from '../../files/paths';
import { isFolderIgnored } from './ignored';
import type { Project } from './project';

/** The first below `base`, shallow ones first. */
export function firstMatch(
  { files, inventory }: Project,
  base: string,
  matches: (relative: string) => boolean,
): string | undefined {
  for (const folder of inventory.folders) {
    if (!paths.isWithin(base, folder)) continue;
    for (const { name, kind } of files.list(folder)) {
      const path = paths.child(folder, name);
      if (kind !== 'folder' && matches(paths.relativePosix(base, path))) return path;
    }
  }
  return undefined;
}

export function mayHaveFile(
  project: Project,
  base: string,
  glob: string,
  matches: (relative: string) => boolean,
): boolean {
  const { files, root, inventory } = project;
  if (inventory.unwalked.length > 0 || !paths.isWithin(root, base)) return true;
  const start = paths.resolve(base, picomatch.scan(glob.replace(/^\//, '')).base);
  const isUnwalked =
    paths.isWithin(root, start) &&
    (isFolderIgnored(files, root, start) ||
      files.realPath(start) !== paths.resolve(files.realPath(base), paths.relative(base, start)) ||
      inventory.nestedProjects.some((nested) => paths.isWithin(nested, start)));
  return isUnwalked || firstMatch(project, base, matches) !== undefined;
}
