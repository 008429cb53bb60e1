// What must change with a file or folder that moves, so that every link still leads where it did.
import { catalogRunsOf, Project, projectOf } from '../../engine';
import type { Files } from '../../files/files';
import * as paths from '../../files/paths';
import { walk } from '../../files/search';
import type { SourceFile } from '../../files/source-file';
import { distinctBy } from '../../lists';
import type { Fix } from '../../model/cause';
import { agentFilesOf, editsIn, redirected, type After, type Edits } from './follow';

export type Move = NonNullable<Fix['move']>;

export interface SymbolicLink {
  readonly path: string;
  /** As it is written in the link. */
  readonly target: string;
}

export type Relink = readonly [found: SymbolicLink, wanted: SymbolicLink];

export interface MovePlan extends Edits {
  /** The move that was asked for. If that is of a link, the move of what it leads to comes next. */
  readonly moves: readonly Move[];
  /** What must become of symbolic links once the moves are made, and once they are undone. */
  readonly links: readonly Readonly<Record<'made' | 'undone', Relink>>[];
}

const MARKDOWN = /\.(?:md|mdx|mdc|markdown)$/i;

export function planMove(project: Project, asked: Move): MovePlan {
  const { files } = project;
  const moves = [asked, ...behindLink(project, asked)];
  const { symbolic, markdown } = linkHoldersOf(project, asked.from);
  const real = moves.map((each) => realMove(files, each));
  // Some harnesses call a skill by its folder, so a link of the same name takes the new one.
  const namesakes = symbolic.flatMap((from) => {
    const move = real.find(
      (each) => each.from === files.realPath(from) && isNamedAlike(each.from, from),
    );
    const to = move && paths.child(paths.dirname(from), paths.basename(move.to));
    return to && !files.exists(to) && !files.isLink(to) ? { from, to } : [];
  });
  const byEditor = placesAfter(files, real);
  const atLast = placesAfter(files, [...namesakes, ...real]);
  const links = symbolic.flatMap((path): MovePlan['links'] => {
    const target = files.disk.readLink(path) ?? '';
    const next = redirected(paths.dirname(path), paths.dirname(atLast(path)), target, atLast);
    if (next === undefined && byEditor(path) === atLast(path)) return [];
    const wanted = { path: atLast(path), target: next ?? target };
    const comesBack = byEditor(path) !== path;
    return [
      {
        made: [{ path: byEditor(path), target }, wanted],
        undone: [comesBack ? { ...wanted, path } : wanted, { path, target }],
      },
    ];
  });
  return { moves, links, ...editsIn(project, withAgentFiles(project, markdown), atLast) };
}

/** For moves that the editor makes by itself, all at once: the edits to the agent files, and to what moves. */
export function editsFollowing(project: Project, moves: readonly Move[]): Edits {
  const { files } = project;
  const moved = moves
    .flatMap(({ from }) => (files.isFolder(from) ? filesIn(files, from) : from))
    .flatMap((path) => markdownAt(files, path));
  const real = moves.map((each) => realMove(files, each));
  return editsIn(project, withAgentFiles(project, moved), placesAfter(files, real));
}

function withAgentFiles(project: Project, texts: readonly SourceFile[]): SourceFile[] {
  return distinctBy([...texts, ...agentFilesOf(project)], ({ path }) =>
    project.files.identity(path),
  );
}

function markdownAt(files: Files, path: string): SourceFile[] {
  const file = MARKDOWN.test(path) ? files.tryRead(path) : undefined;
  return file?.isUtf8 ? [file] : [];
}

function filesIn(files: Files, folder: string): string[] {
  return walk(files, folder, {
    skipsFolder: (name, parent) =>
      name === '.git' || name === 'node_modules' || files.isLink(paths.child(parent, name)),
    takes: () => true,
  });
}

function realMove(files: Files, { from, to }: Move): Move {
  return { from: entryOf(files, from), to: entryOf(files, to) };
}

function isNamedAlike(a: string, b: string): boolean {
  return paths.basename(a) === paths.basename(b);
}

/** A skill that is renamed through a link is renamed where it really lies, if that is the project. */
function behindLink({ files, root }: Project, { from, to }: Move): Move[] {
  const [real, realRoot] = [files.realPath(from), files.realPath(root)];
  const isOwn = real !== realRoot && paths.isWithin(realRoot, real);
  if (!files.isLink(from) || !isOwn || !isNamedAlike(from, real)) return [];
  const next = paths.child(paths.dirname(real), paths.basename(to));
  return files.exists(next) ? [] : [{ from: real, to: next }];
}

/** The real path, but for a link in the last step. */
function entryOf(files: Files, path: string): string {
  return paths.child(files.realPath(paths.dirname(path)), paths.basename(path));
}

/** Each path keeps the links that it goes through. */
function placesAfter(files: Files, moves: readonly Move[]): After {
  const destinations = new Map(moves.map(({ from, to }) => [files.key(from), to]));
  return function after(path): string {
    const folder = paths.dirname(path);
    if (folder === path) return path;
    const to = destinations.get(files.key(entryOf(files, path)));
    if (to && paths.dirname(to) !== files.realPath(folder)) return to;
    return paths.child(after(folder), paths.basename(to ?? path));
  };
}

/** The symbolic links and Markdown files of the open projects, of every skill root, and of what moves. */
function linkHoldersOf(
  project: Project,
  moved: string,
): { symbolic: string[]; markdown: SourceFile[] } {
  const { files, workspace } = project;
  const projects = [
    project,
    ...workspace.settings.folders.map((each) => projectOf(workspace, each)),
  ];
  const roots = catalogRunsOf(new Project(workspace, project.root, 'all')).flatMap(({ catalog }) =>
    catalog.present.filter(({ isReadOnly }) => !isReadOnly).map(({ root }) => root),
  );
  const folders = [
    ...projects.flatMap(({ inventory }) => inventory.folders),
    ...filesIn(files, moved).map((path) => paths.dirname(path)),
    ...roots,
    ...roots.flatMap((root) =>
      files
        .list(root)
        .flatMap(({ name, kind }) => (kind === 'folder' ? paths.child(root, name) : [])),
    ),
  ];
  const symbolic: string[] = [];
  const markdown: SourceFile[] = [];
  for (const folder of distinctBy(folders, (each) => files.identity(each))) {
    for (const { name, kind } of files.list(folder)) {
      const path = paths.child(folder, name);
      if (kind === 'link' && files.exists(path)) symbolic.push(entryOf(files, path));
      if (kind === 'file') markdown.push(...markdownAt(files, path));
    }
  }
  return { symbolic, markdown };
}
