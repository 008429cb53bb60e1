// Which files of a project a glob matches.
import { expand } from 'brace-expansion';
import picomatch from 'picomatch';
import * as paths from '../../files/paths';
import { query } from '../../files/query';
import { addTo } from '../../lists';
import { isFolderIgnored } from './ignored';
import { Project } from './project';

const WORD = /[a-z\d]+/g;
/** A word of a glob that no wildcard, class or escape touches. */
const WHOLE_WORD = /(?<![a-z\d*?\\])[a-z\d]+(?![a-z\d*?\\])/g;
const MOST_EXPANSIONS = 64;

type Matcher = (relative: string) => boolean;

/** Shallow ones first, with those that have each word in their path. */
const filesOf = query((project: Project) => {
  const { files, inventory, root } = project;
  const all = inventory.folders.flatMap((folder) =>
    files
      .list(folder)
      .flatMap(({ name, kind }) => (kind === 'folder' ? [] : paths.child(folder, name))),
  );
  const byWord = new Map<string, string[]>();
  for (const path of all) {
    for (const word of new Set(path.slice(root.length).toLowerCase().match(WORD)))
      addTo(byWord, word, path);
  }
  return { all, byWord };
});

/** The files that have the rarest word which a match must have, so that a glob need not try them all. */
function candidatesFor(project: Project, glob: string): readonly string[] {
  const { all, byWord } = filesOf(project);
  const globs = expand(glob.toLowerCase(), { max: MOST_EXPANSIONS });
  if (globs.length === MOST_EXPANSIONS || globs.some((each) => /[[(!{,|"]|\.\./.test(each)))
    return all;
  const lists = globs.map((each) =>
    (each.match(WHOLE_WORD) ?? [])
      .map((word) => byWord.get(word) ?? [])
      .reduce((fewest, some) => (some.length < fewest.length ? some : fewest), all),
  );
  return lists.length === 1 ? (lists[0] ?? all) : lists.flat();
}

/** The first below `base` that one of the globs matches. */
export function firstMatch(
  project: Project,
  base: string,
  globs: readonly string[],
  matches: Matcher,
): string | undefined {
  const isMatch = (path: string): boolean =>
    paths.isWithin(base, path) && matches(paths.relativePosix(base, path));
  // Above the root, a glob may name the folders that lead to it.
  if (!paths.isWithin(project.root, base)) return filesOf(project).all.find(isMatch);
  return globs.map((glob) => candidatesFor(project, glob).find(isMatch)).find(Boolean);
}

export function mayHaveFile(
  project: Project,
  base: string,
  glob: string,
  matches: Matcher,
): boolean {
  const { files, root, inventory } = project;
  if (inventory.unwalked.length > 0 || !paths.isWithin(root, base)) return true;
  const start = paths.resolve(base, picomatch.scan(glob.replace(/^\//, '')).base);
  const isUnwalked =
    paths.isWithin(root, start) &&
    (isFolderIgnored(files, root, start) ||
      files.realPath(start) !== paths.resolve(files.realPath(base), paths.relative(base, start)) ||
      inventory.nestedProjects.some((nested) => paths.isWithin(nested, start)));
  return isUnwalked || firstMatch(project, base, [glob], matches) !== undefined;
}
