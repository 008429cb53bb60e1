import picomatch from 'picomatch';
import type { Files } from '../files/files';
import { globFault, globTest } from '../files/globs';
import * as paths from '../files/paths';
import { isPresent, walk } from '../files/search';

/** The files that an entry of `include` or `tools` names, in code-unit order. */
export function filesOfEntry(files: Files, from: string, entry: string): string[] {
  const folder = paths.dirname(from);
  const literal = paths.resolve(folder, entry);
  if (isPresent(files, literal)) return [literal];
  // Past these it counts as a plain path, since matching it could hang.
  if (globFault(entry)) return [];
  const { base, glob, isGlob } = picomatch.scan(entry, { nonegate: true, unescape: true });
  if (!isGlob || !glob) return [];
  const top = paths.resolve(folder, base);
  const matches = globTest(glob, { dot: false, nonegate: true, noextglob: true });
  const isDeep = glob.includes('**');
  const candidates = walk(files, top, {
    depth: isDeep ? undefined : glob.split('/').length - 1,
    skipsFolder: (name) =>
      isDeep && (name.startsWith('.') || name === 'node_modules') && !glob.includes(name),
    takes: () => true,
  });
  const self = files.identity(from);
  return candidates
    .map((path) => ({ path, relative: paths.relativePosix(top, path) }))
    .filter(({ path, relative }) => matches(relative) && files.identity(path) !== self)
    .sort((a, b) => paths.compareCodeUnits(a.relative, b.relative))
    .map(({ path }) => path);
}
