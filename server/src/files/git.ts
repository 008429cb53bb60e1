// What git knows of a path. Each answer is asked for again once git's own files change.
import type { Files } from './files';
import * as paths from './paths';

/** Where `.git` in this folder leads: in a linked worktree it is a file that names the place. */
export function gitFolderOf(files: Files, folder: string): string {
  const git = paths.child(folder, '.git');
  const pointer = /^gitdir:(.+)/.exec(files.tryRead(git)?.text ?? '')?.[1];
  return pointer === undefined ? git : paths.resolve(folder, pointer.trim());
}

/** The folder that a linked worktree shares with its repository. */
export function commonGitFolderOf(files: Files, top: string): string {
  const own = gitFolderOf(files, top);
  return paths.resolve(own, files.tryRead(paths.child(own, 'commondir'))?.text.trim());
}

/** The nearest folder, from this one up, that has a `.git`. */
export function gitTopOf(files: Files, folder: string): string | undefined {
  const above = paths.dirname(folder);
  if (!files.exists(folder)) return gitTopOf(files, above);
  const look = (): string | undefined => {
    if (files.exists(paths.child(folder, '.git'))) return folder;
    return above === folder ? undefined : gitTopOf(files, above);
  };
  return files.memo(gitTopOf, folder, look, Object.is);
}

/** With every folder above them. */
function withFolders(relatives: readonly string[]): Set<string> {
  const all = new Set<string>();
  for (let path of relatives) {
    while (path && all.size < all.add(path).size)
      path = path.slice(0, Math.max(0, path.lastIndexOf('/')));
  }
  return all;
}

function indexOf(files: Files, top: string): { tracked: Set<string>; links: Set<string> } {
  return files.memo(indexOf, top, () => {
    const hasIndex = files.read(paths.child(gitFolderOf(files, top), 'index')).fault !== 'missing';
    const entries = (hasIndex && files.disk.git?.tracked(files.realPath(top))) || [];
    const links = new Set(entries.filter(({ isLink }) => isLink).map(({ path }) => path));
    return { tracked: withFolders(entries.map(({ path }) => path)), links };
  });
}

function deletedIn(files: Files, top: string): Set<string> {
  return files.memo(deletedIn, top, () => {
    const own = gitFolderOf(files, top);
    files.read(paths.join(own, 'logs', 'HEAD'));
    const hasCommits = files.exists(paths.child(own, 'index'));
    return withFolders((hasCommits && files.disk.git?.deleted(files.realPath(top))) || []);
  });
}

function holds(
  files: Files,
  path: string,
  ...setsOf: ((top: string) => ReadonlySet<string>)[]
): boolean {
  const top = gitTopOf(files, paths.dirname(path));
  return (
    top !== undefined && setsOf.some((setOf) => setOf(top).has(paths.relativePosix(top, path)))
  );
}

/** Whether git tracks the file, or one in the folder. */
export function isTracked(files: Files, path: string): boolean {
  const look = (): boolean => holds(files, path, (top) => indexOf(files, top).tracked);
  return files.graph.whileLive(isTracked, path, look, Object.is);
}

export function isLinkInGit(files: Files, path: string): boolean {
  return holds(files, path, (top) => indexOf(files, top).links);
}

/** For a path that is not there. */
export function wasInGit(files: Files, path: string): boolean {
  return holds(
    files,
    path,
    (top) => indexOf(files, top).tracked,
    (top) => deletedIn(files, top),
  );
}
