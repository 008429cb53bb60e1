import type { Files } from '../../files/files';
import * as paths from '../../files/paths';
import type { Session } from '../../model/harness';
import type { SkillFinder, SkillRoot } from '../../model/source';
import { walk } from '../../files/search';
import { homeOf, type Config } from './config';

const MOST_FOLDERS_DEEP = 6;

/** In the order in which the catalog lists them. */
export const SCOPES = ['bundled', 'project', 'user'] as const;

export interface ScopedRoot extends SkillRoot {
  readonly scope: (typeof SCOPES)[number];
}

const FINDER: SkillFinder = {
  find(files, root) {
    const found = walk(files, root, {
      depth: MOST_FOLDERS_DEEP,
      skipsFolder: (name) => name.startsWith('.'),
      takes: (name) => name === 'SKILL.md',
    });
    // Codex goes level by level, so of two ways to one skill it takes the shorter.
    const depthOf = (path: string): number => path.split(paths.separatorOf(path)).length;
    return found
      .map((path) => ({ path, depth: depthOf(path) }))
      .sort((a, b) => a.depth - b.depth)
      .map(({ path }) => path);
  },
  // Skills of one name are all listed, so none claims it.
  nameOf: () => undefined,
};

/** In the order in which Codex scans and numbers them. It rewrites `bundled` at each start. */
export function rootsOf(session: Session, { folders }: Config): ScopedRoot[] {
  const root = (scope: ScopedRoot['scope'], folder: string, ...rest: string[]): ScopedRoot => {
    const path = throughLinks(session.files, paths.join(folder, ...rest));
    return { scope, path, finder: FINDER };
  };
  const home = homeOf(session);
  const own = folders.filter((folder) => paths.child(folder, '.codex') !== home);
  return [
    ...own.toReversed().map((folder) => root('project', folder, '.codex', 'skills')),
    root('user', home, 'skills'),
    root('user', session.home, '.agents', 'skills'),
    root('bundled', home, 'skills', '.system'),
    ...folders.map((folder) => root('project', folder, '.agents', 'skills')),
  ];
}

/** Codex names a linked root by where it leads. */
function throughLinks(files: Files, path: string): string {
  const isLinked = files.isLink(path) || files.isLink(paths.dirname(path));
  return isLinked && files.isFolder(path) ? files.realPath(path) : path;
}
