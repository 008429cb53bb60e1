// Whose text a file holds. One outside the project is the user's own if the harnesses read it
// without the project. Any other is external: it is read only because a project file points to it.
import { gitTopOf, isGitMetadata, isTracked } from '../../files/git';
import * as paths from '../../files/paths';
import { query } from '../../files/query';
import { HARNESSES } from '../../harnesses';
import { msg, type Message, type TextFilter } from '../../i18n';
import { Project } from '../project/project';
import type { Workspace } from '../project/workspace';
import { listingsOf } from '../runs/listings';
import { homeFilesOf } from './project-files';

const WORD = /[\p{L}\p{N}]+/gu;

/** `.git` may hold a token. What the repository around the project tracks is as public as it is. */
function isInProject({ files, root }: Project, identity: string): boolean {
  const top = files.identity(root);
  if (paths.isWithin(top, identity))
    return !/(?:^|\/)\.git\//i.test(paths.relativePosix(top, identity));
  const repository = gitTopOf(files, files.realPath(root));
  return !!repository && gitTopOf(files, identity) === repository && isTracked(files, identity);
}

/** The workspace with nothing in the project but `.git`. */
export function withEmptyRoot({ files, root, workspace }: Project): Workspace {
  const real = files.realPath(root);
  const entries = files.list(root).filter(({ name }) => name !== '.git');
  return workspace.after(new Map(entries.map(({ name }) => [paths.child(real, name), null])));
}

/** The identities of the files that the harnesses read where the project is empty. */
const userFilesOf = query((project: Project): ReadonlySet<string> => {
  const { files, root } = project;
  const emptied = withEmptyRoot(project);
  const bare = new Project(emptied, root, 'all');
  const found = [...homeFilesOf(bare), ...listingsOf(bare).flatMap((listing) => listing.paths)];
  const read = [...emptied.files.identitiesRead(), ...found.map((path) => files.identity(path))];
  return new Set(read.filter((identity) => !isInProject(project, identity)));
});

export function isExternal(project: Project, path: string): boolean {
  const identity = project.files.identity(path);
  return !isInProject(project, identity) && !userFilesOf(project).has(identity);
}

/**
 * The same project on a machine with nothing of the user's, or of a `home` outside the project.
 * It is the project itself where there is nothing to take away.
 */
export const withoutHome = query((project: Project): Project => {
  const { files, root, workspace } = project;
  const { installs = [] } = workspace.settings;
  const kept = [root, ...installs].map((folder) => files.identity(folder));
  const isApart = (path: string): boolean =>
    !kept.some((folder) => paths.isWithin(folder, path) || paths.isWithin(path, folder));
  const homes = project.homes.filter(({ folder }) => files.exists(folder));
  const personal = [...homes.map(({ folder }) => files.identity(folder)), ...userFilesOf(project)];
  const edits = new Map(personal.filter(isApart).map((path) => [path, null]));
  return edits.size === 0 ? project : new Project(workspace.after(edits), root);
});

/** For `useWithholding`. It follows what the workspace reads. */
export function withholdingIn(workspace: Workspace): () => TextFilter | undefined {
  const { files } = workspace;
  let filter: TextFilter | undefined;
  let reads: number | 'busy' = 0;
  return () => {
    if (reads === files.reads || reads === 'busy') return filter;
    // Working it out runs the harnesses, which make messages too.
    reads = 'busy';
    filter = filterOf(workspace);
    reads = files.reads;
    return filter;
  };
}

/**
 * Puts `…` for each word that stands in an external file, and in no other file or path that has
 * been read. So it holds whichever rule or command picked the word up.
 */
function filterOf(workspace: Workspace): TextFilter | undefined {
  const { files } = workspace;
  const projects = [...workspace.roots].map((root) => new Project(workspace, root));
  const read = files.identitiesRead().filter((path) => !isGitMetadata(path));
  const external = new Set(read.filter((path) => projects.every((each) => isExternal(each, path))));
  if (external.size === 0) return undefined;
  const textsOf = (some: Iterable<string>): string[] =>
    [...some].map((path) => files.tryRead(path)?.text.toLowerCase() ?? '');
  const hidden = textsOf(external);
  const open = [
    [...read, ...HARNESSES.map(({ title }) => title)].join('\n').toLowerCase(),
    ...textsOf(read.filter((path) => !external.has(path))),
  ];
  const isIn = (texts: readonly string[], word: string): boolean =>
    texts.some((text) => text.includes(word.toLowerCase()));
  return (text) =>
    text
      .replace(WORD, (word) => (isIn(hidden, word) && !isIn(open, word) ? '…' : word))
      .replace(/…(?:[\s_-]*…)+/g, '…');
}

/** Stands for an external file's text. */
export function externalNote(project: Project, path: string): Message {
  const { files } = project;
  return msg(
    '{0} ({1} bytes) lies outside the project, so its text is not quoted or copied.',
    project.display(files.realPath(path)),
    files.tryRead(path)?.size ?? 0,
  );
}
