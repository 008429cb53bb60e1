import { sameJson, type Files } from '../../files/files';
import { globTest } from '../../files/globs';
import * as paths from '../../files/paths';
import { query } from '../../files/query';
import { walk } from '../../files/search';

export const GLOB = /[*?[{]|[+@!]\(/;

/** The files below `folder` that match, folder by folder. `**` enters no link. */
export const globbed = query(
  (files: Files, folder: string, glob: string, dot: boolean): string[] => {
    if (!GLOB.test(glob)) return [paths.resolve(folder, glob)].filter((path) => files.isFile(path));
    const isMatch = globTest(glob, { dot, nonegate: true });
    const isDeep = glob.includes('**');
    const all = walk(files, folder, {
      depth: isDeep ? undefined : glob.split('/').length - 1,
      skipsFolder: (name, parent) => isDeep && files.isLink(paths.child(parent, name)),
      takes: () => true,
    });
    return all
      .filter((path) => isMatch(paths.relativePosix(folder, path)))
      .sort((a, b) => paths.compareCodeUnits(paths.dirname(a), paths.dirname(b)));
  },
  sameJson,
);

/** `*` is any text and `?` any character. A regular expression could backtrack without end. */
export function fitsWildcard(pattern: string, text: string): boolean {
  let [at, from, star, resume] = [0, 0, -1, 0];
  while (from < text.length) {
    if (pattern[at] === '*') [star, resume] = [at++, from];
    else if (pattern[at] === '?' || pattern[at] === text[from]) [at, from] = [at + 1, from + 1];
    else if (star >= 0) [at, from] = [star + 1, ++resume];
    else return false;
  }
  return !/[^*]/.test(pattern.slice(at));
}

/** A list of globs on one line. A comma in braces belongs to its glob. */
export function splitAtCommas(text: string): string[] {
  const globs = [''];
  let depth = 0;
  for (const sign of text) {
    depth += Number(sign === '{') - Number(sign === '}');
    if (sign === ',' && depth <= 0) globs.push('');
    else globs[globs.length - 1] += sign;
  }
  return globs.map((glob) => glob.trim()).filter(Boolean);
}
