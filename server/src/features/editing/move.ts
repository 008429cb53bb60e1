// What must change with a file or folder that moves, so that every link still leads where it did.
import { basesOf, catalogRunsOf, ownFilesOf, Project, projectOf, recordOf } from '../../engine';
import type { Files } from '../../files/files';
import * as paths from '../../files/paths';
import { walk } from '../../files/search';
import type { SourceFile } from '../../files/source-file';
import { distinctBy } from '../../lists';
import type { Fix, TextEdit } from '../../model/cause';
import { Certainty, mentionsOf } from '../../syntax/mentions';
import { pulledInBy, type FileLink } from './links';

export type Move = NonNullable<Fix['move']>;

export interface SymbolicLink {
  readonly path: string;
  /** As it is written in the link. */
  readonly target: string;
}

export type Relink = readonly [found: SymbolicLink, wanted: SymbolicLink];

export interface MovePlan {
  /** The move that was asked for. If that is of a link, the move of what it leads to comes next. */
  readonly moves: readonly Move[];
  readonly edits: readonly TextEdit[];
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
  return { moves, links, edits: editsIn(project, markdown, atLast) };
}

/** For moves that the editor makes by itself, all at once: the edits to the project's agent files. */
export function editsFollowing(project: Project, moves: readonly Move[]): TextEdit[] {
  const { files } = project;
  const texts = ownFilesOf(project)
    .filter((path) => recordOf(project, path).form !== 'settings')
    .flatMap((path) => files.tryRead(path) ?? []);
  const real = moves.map((each) => realMove(files, each));
  return editsIn(project, texts, placesAfter(files, real));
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

/** Gives the path that leads to the same thing after the moves, through the same links. */
function placesAfter(files: Files, moves: readonly Move[]): (path: string) => string {
  const destinations = new Map(moves.map(({ from, to }) => [files.key(from), to]));
  return function after(path): string {
    const folder = paths.dirname(path);
    if (folder === path) return path;
    const to = destinations.get(files.key(entryOf(files, path)));
    if (to && paths.dirname(to) !== files.realPath(folder)) return to;
    return paths.child(after(folder), paths.basename(to ?? path));
  };
}

/** The new target of a link whose folder goes from `base` to `nextBase`; nothing if the old one holds. */
function redirected(
  base: string,
  nextBase: string,
  target: string,
  after: (path: string) => string,
): string | undefined {
  const next = after(paths.resolve(base, target));
  if (paths.resolve(nextBase, target) === next) return undefined;
  return paths.isAbsolute(target) ? next : paths.relativePosix(nextBase, next) || '.';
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
  const inside = walk(files, moved, {
    skipsFolder: (name, parent) =>
      name === '.git' || name === 'node_modules' || files.isLink(paths.child(parent, name)),
    takes: () => true,
  });
  const folders = [
    ...projects.flatMap(({ inventory }) => inventory.folders),
    ...inside.map((path) => paths.dirname(path)),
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
      const file = kind === 'file' && MARKDOWN.test(name) ? files.tryRead(path) : undefined;
      if (file?.isUtf8) markdown.push(file);
    }
  }
  return { symbolic, markdown };
}

function editsIn(
  project: Project,
  texts: readonly SourceFile[],
  after: (path: string) => string,
): TextEdit[] {
  const { files } = project;
  const root = files.realPath(project.root);
  const agentFiles = new Set(ownFilesOf(project).map((path) => files.identity(path)));
  return texts.flatMap((file) => {
    const real = files.realPath(file.path);
    const [folder, nextFolder] = [paths.dirname(real), paths.dirname(after(real))];
    // An agent also tries a path from where it was started.
    const bases = [
      folder,
      ...basesOf(project, file.path).map((each) => files.realPath(each)),
      root,
    ];
    const follow = (at: FileLink, ownNextBase: string, space = ' '): TextEdit[] => {
      const base = bases.find((each) => files.exists(paths.resolve(each, at.target)));
      const next =
        base && redirected(base, base === folder ? ownNextBase : after(base), at.target, after);
      const typed = file.text.slice(at.start, at.end);
      return next ? [{ ...file.at(at), text: spelledLike(typed, at.target, next, space) }] : [];
    };
    // Elsewhere, as in a changelog, a quoted path may tell of the past.
    const quoted = agentFiles.has(files.identity(file.path)) ? mentionsOf(file, 'quotedPath') : [];
    return [
      ...mentionsOf(file, 'link').flatMap((link) =>
        follow(link, nextFolder, '%20').filter(() => link.certainty > Certainty.none),
      ),
      // One from the root holds wherever its file goes.
      ...quoted
        .filter(({ wording }) => wording > Certainty.none)
        .flatMap((each) => follow(each, folder === root ? root : nextFolder)),
      ...pulledInPaths(project, file).flatMap((each) => follow(each, nextFolder)),
    ];
  });
}

/** The imports and includes of a file that are typed as plain paths. */
function pulledInPaths(project: Project, file: SourceFile): FileLink[] {
  if (!/@\S|^include:/m.test(file.text)) return [];
  return pulledInBy({ project, file }).flatMap(({ start, end }) => {
    const [, mark = '', target] = /^([@"']?)([^\s"'#*]+)/.exec(file.text.slice(start, end)) ?? [];
    const from = start + mark.length;
    return target ? { target, start: from, end: from + target.length } : [];
  });
}

/** `next`, with the escapes, the leading `./` and the closing `/` that `old` was typed with. */
function spelledLike(typed: string, old: string, next: string, space: string): string {
  const steps = typed.split('/');
  const spellings = new Map(old.split('/').map((step, index) => [step, steps[index]]));
  const path = next
    .split('/')
    .map((step) => spellings.get(step) ?? step.replaceAll(' ', space))
    .join('/');
  const lead = typed.startsWith('./') && !/^\.\.?(?:\/|$)/.test(path) ? './' : '';
  return lead + path + (typed.endsWith('/') ? '/' : '');
}
