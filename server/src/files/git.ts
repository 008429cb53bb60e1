// What git knows of a path. Each answer is asked for again once git's own files change.
import { msg, type Message } from '../i18n';
import { indexBy, isSameList } from '../lists';
import type { GitAnswer, GitChange, GitFacts } from './disk';
import { sameJson, type Files } from './files';
import * as paths from './paths';
import { query } from './query';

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
export const gitTopOf = query((files: Files, folder: string): string | undefined => {
  const above = paths.dirname(folder);
  if (!files.exists(folder)) return gitTopOf(files, above);
  if (files.exists(paths.child(folder, '.git'))) return folder;
  return above === folder ? undefined : gitTopOf(files, above);
}, Object.is);

/** With every folder above them. */
function withFolders(relatives: readonly string[]): Set<string> {
  const all = new Set<string>();
  for (let path of relatives) {
    while (path && all.size < all.add(path).size)
      path = path.slice(0, Math.max(0, path.lastIndexOf('/')));
  }
  return all;
}

interface KnownPaths {
  readonly paths: ReadonlySet<string>;
  readonly gap?: Message;
}

const indexOf = query((files: Files, top: string): KnownPaths & { links: ReadonlySet<string> } => {
  const index = paths.child(gitFolderOf(files, top), 'index');
  files.dependOn(index);
  const { items = [], gap } =
    (files.exists(index) && files.disk.git?.tracked(files.realPath(top))) || {};
  const links = new Set(items.filter(({ isLink }) => isLink).map(({ path }) => path));
  return { paths: withFolders(items.map(({ path }) => path)), links, gap };
});

/** `ask` is repeated after a commit or a checkout. */
function askHistory(
  files: Files,
  top: string,
  ask: (git: GitFacts, realTop: string) => GitAnswer<GitChange>,
): GitAnswer<GitChange> {
  const own = gitFolderOf(files, top);
  files.dependOn(paths.join(own, 'logs', 'HEAD'));
  const git = files.exists(paths.child(own, 'index')) && files.disk.git;
  return git ? ask(git, files.realPath(top)) : { items: [] };
}

const stagedIn = query((files: Files, top: string) => {
  files.dependOn(paths.child(gitFolderOf(files, top), 'index'));
  return askHistory(files, top, (git, real) => git.staged(real));
}, sameJson);

const committedIn = query((files: Files, top: string) =>
  askHistory(files, top, (git, real) => git.committed(real)),
);

/** The staged changes, then those of the commits, newest first. */
export const historyOf = query((files: Files, top: string): GitAnswer<GitChange> => {
  const [staged, committed] = [stagedIn(files, top), committedIn(files, top)];
  const isShallow = files.exists(paths.child(commonGitFolderOf(files, top), 'shallow'));
  return {
    items: [...staged.items, ...committed.items],
    gap: isShallow
      ? msg('This clone is shallow: run `git fetch --unshallow`.')
      : (committed.gap ?? staged.gap),
  };
});

const deletedIn = query((files: Files, top: string): ReadonlySet<string> =>
  withFolders(historyOf(files, top).items.flatMap(({ path, after }) => (after ? [] : path))),
);

const pathsByName = query((files: Files, top: string): ReadonlyMap<string, string[]> => {
  const all = new Set([...indexOf(files, top).paths, ...deletedIn(files, top)]);
  return indexBy(all, (path) => path.slice(path.lastIndexOf('/') + 1));
});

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

/** Why git cannot say which files of the folder it tracks. */
export function indexGapOf(files: Files, folder: string): Message | undefined {
  const top = gitTopOf(files, folder);
  return top === undefined ? undefined : indexOf(files, top).gap;
}

/** Why a path of the folder may have been in git although `wasInGit` says no. */
export function historyGapOf(files: Files, folder: string): Message | undefined {
  const top = gitTopOf(files, folder);
  if (top === undefined) return msg('The project is in no git repository.');
  return indexOf(files, top).gap ?? historyOf(files, top).gap;
}

/** Whether git tracks the file, or one in the folder. */
export const isTracked = query(
  (files: Files, path: string): boolean => holds(files, path, (top) => indexOf(files, top).paths),
  Object.is,
);

export function isLinkInGit(files: Files, path: string): boolean {
  return holds(files, path, (top) => indexOf(files, top).links);
}

/** For a path that is not there. */
export function wasInGit(files: Files, path: string): boolean {
  return holds(
    files,
    path,
    (top) => indexOf(files, top).paths,
    (top) => deletedIn(files, top),
  );
}

/** The files and folders of this name that git has or once had, anywhere below the folder. */
export const knownToGit = query((files: Files, folder: string, name: string): readonly string[] => {
  const top = gitTopOf(files, folder);
  if (top === undefined) return [];
  return (pathsByName(files, top).get(name) ?? [])
    .map((path) => paths.join(top, path))
    .filter((path) => paths.isWithin(folder, path));
}, isSameList);

/** Whether it is one of the files that are read only to learn where git's folder is and what it ignores. */
export function isGitMetadata(path: string): boolean {
  return /[\\/](?:\.git|commondir|gitdir|info[\\/]exclude)$/.test(path);
}
