// Where git says that a file or a folder has gone.
import { groupBy } from '../lists';
import type { Files } from './files';
import { gitTopOf, historyOf } from './git';
import * as paths from './paths';
import { query } from './query';

const MOST_RENAMES = 8;

const renamesIn = query((files: Files, top: string, commit?: string) => {
  // Those of a commit never change, and the staged ones do with the history.
  if (!commit) historyOf(files, top);
  return files.disk.git?.renames(files.realPath(top), commit).items ?? [];
});

/** A folder has gone where most of the files that were last in it went. */
function nextOf(files: Files, top: string, old: string): string | undefined {
  const isOfIt = (path: string): boolean =>
    path.startsWith(old) && (path[old.length] ?? '/') === '/';
  const removals = historyOf(files, top).items.filter(({ path, after }) => !after && isOfIt(path));
  const [last] = removals;
  if (!last) return undefined;
  const places = renamesIn(files, top, last.commit).flatMap(({ from, to }) => {
    const rest = from.slice(old.length);
    return isOfIt(from) && to.endsWith(rest) ? to.slice(0, to.length - rest.length) : [];
  });
  const removed = removals.filter(({ commit }) => commit === last.commit).length;
  return groupBy(places, (place) => place).find(({ length }) => length * 2 > removed)?.[0];
}

/** For a path that is not there: what it is called now, after one rename or several. */
export const renamedTo = query((files: Files, path: string): string | undefined => {
  const top = gitTopOf(files, paths.dirname(path));
  if (top === undefined) return undefined;
  let relative: string | undefined = paths.relativePosix(top, path);
  for (let step = 0; step < MOST_RENAMES && (relative = nextOf(files, top, relative)); step++) {
    const next = paths.join(top, relative);
    if (files.exists(next)) return next;
  }
  return undefined;
}, Object.is);
