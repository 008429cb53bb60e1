// What git ignores: by each `.gitignore` on the way, and by `.git/info/exclude`.
import ignore, { type Ignore } from 'ignore';
import type { Files } from './files';
import { commonGitFolderOf, gitTopOf } from './git';
import * as paths from './paths';
import { query } from './query';
import { perFile } from './source-file';

/** Trying each of thousands of patterns is slow, so only those are tried whose plain text the path holds. */
class Patterns {
  private readonly lines: { line: string; plain: string }[];
  private readonly matchers = new Map<string, Ignore>();

  constructor(text: string) {
    this.lines = text.split(/\r?\n/).flatMap((line) => {
      const runs = line
        .trim()
        .replace(/^!|\[.*|\\.?/g, '*')
        .split(/[*?/]/);
      const plain = runs.reduce((longest, run) => (run.length > longest.length ? run : longest));
      return line.trim() && !line.startsWith('#') ? { line, plain: plain.toLowerCase() } : [];
    });
  }

  /** Nothing where no pattern matches the path itself. */
  verdictOn(relative: string, ignorecase: boolean): boolean | undefined {
    const lower = relative.toLowerCase();
    const lines = this.lines.filter(({ plain }) => lower.includes(plain)).map(({ line }) => line);
    if (lines.length === 0) return undefined;
    const key = `${ignorecase}\n${lines.join('\n')}`;
    const make = (more: string[]): Ignore =>
      ignore({ allowRelativePaths: true, ignorecase }).add([...lines, ...more]);
    let matcher = this.matchers.get(key) ?? make([]);
    this.matchers.set(key, matcher);
    // A folder above that this file ignores was let in again by a nearer one.
    const above = [...relative.matchAll(/\/(?!$)/g)].map(({ index }) =>
      relative.slice(0, index + 1),
    );
    if (above.length > 0 && matcher.ignores(above.at(-1) ?? '')) {
      matcher = make(above.map((folder) => `!/${folder.replace(/[*?[\\]/g, '\\$&')}`));
    }
    const { ignored, unignored } = matcher.test(relative);
    return ignored || unignored ? ignored : undefined;
  }
}

const patternsOf = perFile(({ text }) => new Patterns(text));

const hasIgnoreFile = query(
  (files: Files, folder: string) => files.list(folder).some(({ name }) => name === '.gitignore'),
  Object.is,
);

/** Those that count in a folder, nearest first. */
const patternsIn = query((files: Files, top: string, folder: string): [string, Patterns][] => {
  const isTop = folder.length <= top.length;
  const above = isTop ? [] : patternsIn(files, top, paths.dirname(folder));
  const own = [
    ...(hasIgnoreFile(files, folder) ? [paths.child(folder, '.gitignore')] : []),
    ...(isTop ? [paths.join(commonGitFolderOf(files, top), 'info', 'exclude')] : []),
  ].flatMap((path) => files.tryRead(path) ?? []);
  return own.length > 0
    ? [...own.map((file): [string, Patterns] => [folder, patternsOf(file)]), ...above]
    : above;
});

/** Whether the patterns from `top` down cover the path, tracked or not. */
export const isIgnoredBelow = query(
  (files: Files, top: string, path: string, isFolder: boolean): boolean => {
    if (path.length <= top.length) return false;
    const parent = paths.dirname(path);
    if (isIgnoredBelow(files, top, parent, true)) return true;
    for (const [folder, patterns] of patternsIn(files, top, parent)) {
      const relative = paths.relativePosix(folder, path) + (isFolder ? '/' : '');
      const verdict = patterns.verdictOn(relative, files.disk.caseBlind);
      if (verdict !== undefined) return verdict;
    }
    return false;
  },
  Object.is,
);

/** Outside a repository nothing is ignored. */
export function isGitIgnored(files: Files, path: string, isFolder = true): boolean {
  const top = gitTopOf(files, paths.dirname(path));
  return top !== undefined && isIgnoredBelow(files, top, path, isFolder);
}
