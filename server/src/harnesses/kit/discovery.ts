// The ways in which harnesses look for files.
import type { Files } from '../../files/files';
import * as paths from '../../files/paths';
import { isPresent, walk, type WalkOptions } from '../../files/search';
import type { Location } from '../../files/source-file';
import { isSent } from '../../model/assembly';
import type { Past } from '../../model/conversation';
import { sameFileAs } from '../../model/parts';
import type { Session } from '../../model/session';
import type { Finder, Found, Source } from '../../model/source';

export type SourceFacts = Omit<Source, 'kind' | 'root' | 'finder'>;

/** Instruction files by their paths from `root`, in this order. */
export function instructionsIn(
  root: string,
  names: readonly string[],
  facts?: SourceFacts,
): Source {
  const find = (files: Files): string[] =>
    names.map((name) => paths.resolve(root, name)).filter((path) => isPresent(files, path));
  return { kind: 'instructions', root, finder: { find }, ...facts };
}

/** The folders below the working folder on the way to a file, outermost first. */
export function foldersDownTo({ cwd }: Session, path: string): string[] {
  return paths.descent(cwd, paths.dirname(path)).slice(1);
}

/** Where a path really leads, spelt from `base`, which may itself lie behind a link. */
export function realPathFrom(files: Files, base: string, path: string): string {
  return paths.resolve(base, paths.relative(files.realPath(base), files.realPath(path)));
}

/** Those that have not been sent, under this path or another. */
export function notYetSent({ files }: Session, found: readonly Found[], past: Past): Found[] {
  const sent = past.parts.flatMap((part) =>
    isSent(part) && part.source ? files.identity(part.source.path) : [],
  );
  return found.filter(({ path }) => !sent.includes(files.identity(path)));
}

/** The first of the names that is in the folder, if any is. */
export function firstNameIn(
  { files }: Session,
  folder: string,
  names: readonly string[],
): string[] {
  return names.filter((name) => files.exists(paths.child(folder, name))).slice(0, 1);
}

export function foundIn(found: readonly Found[], scope: string): Found[] {
  return found.filter(({ source }) => source.scope === scope);
}

/** Two links to one file are one file, which is sent where it comes first. */
export function onceEach(session: Session, found: readonly Found[]): Found[] {
  const firsts = new Map<string, Location | undefined>();
  return found.map((each) => {
    const { path, part } = each;
    if (!isSent(part)) return each;
    const identity = session.files.identity(path);
    const at = firsts.get(identity);
    if (!at) firsts.set(identity, part.source);
    const same = at && sameFileAs({ at, label: paths.display(at.path, session) });
    return same ? { ...each, part: { ...part, ...same } } : each;
  });
}

/** The SKILL.md of each of these folders of the root; by default, of all. */
export function skillsInFolders(
  files: Files,
  root: string,
  names = files.list(root).map(({ name }) => name),
): string[] {
  return names
    .map((name) => paths.child(paths.child(root, name), 'SKILL.md'))
    .filter((path) => files.isFolder(paths.dirname(path)) && isPresent(files, path));
}

/** Each SKILL.md at any depth. */
export function skillsBelow(files: Files, root: string, how: Omit<WalkOptions, 'takes'>): string[] {
  return walk(files, root, { ...how, takes: (name) => name === 'SKILL.md' });
}

/** Each SKILL.md at any depth that lies in no other skill and in no hidden folder. */
export function outermostSkills(files: Files, root: string): string[] {
  const skipsFolder = (name: string, parent: string): boolean =>
    name.startsWith('.') || (parent !== root && files.exists(paths.child(parent, 'SKILL.md')));
  return skillsBelow(files, root, { skipsFolder });
}

/** The Markdown files directly in a folder, or that one file. */
export function markdownIn(files: Files, root: string): string[] {
  return files.isFile(root)
    ? [root]
    : walk(files, root, { depth: 0, takes: (name) => name.endsWith('.md') });
}

export function markdownBelow(files: Files, root: string): string[] {
  return walk(files, root, { takes: (name) => name.endsWith('.md') });
}

const finders = new Map<string, Finder>();

/** Results are cached by finder, so one that depends on a plugin or a platform is made once for its key. */
export function finderFor(key: readonly unknown[], make: () => Finder): Finder {
  const id = JSON.stringify(key);
  if (!finders.has(id)) finders.set(id, make());
  return finders.get(id) as Finder;
}
