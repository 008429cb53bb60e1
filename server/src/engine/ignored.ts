import ignore, { type Ignore } from 'ignore';
import type { Files } from '../files/files';
import * as paths from '../files/paths';
import { perFile } from '../files/source-file';
import { readConfig } from './config/read';

const NEVER_WALKED = new Set(['.git', '.hg', '.svn', 'node_modules']);

const patternsOf = perFile((file): Ignore => ignore({ allowRelativePaths: true }).add(file.text));

/** The `.gitignore` files that count in a folder, nearest first. */
function gitignoresOf(files: Files, root: string, folder: string): [string, Ignore][] {
  return files.memo(gitignoresOf, `${root}\n${folder}`, () => {
    const above =
      folder.length > root.length ? gitignoresOf(files, root, paths.dirname(folder)) : [];
    const path = paths.child(folder, '.gitignore');
    const hasOne = files.memo(
      patternsOf,
      folder,
      () => files.list(folder).some(({ name }) => name === '.gitignore'),
      Object.is,
    );
    const file = hasOne ? files.tryRead(path) : undefined;
    return file ? [[folder, patternsOf(file)], ...above] : above;
  });
}

export function isIgnoredByConfig(files: Files, root: string, path: string): boolean {
  const { isIgnored } = readConfig(files, root);
  return !!isIgnored && paths.isWithin(root, path) && isIgnored(paths.relativePosix(root, path));
}

/** Whether a walk passes over this entry of a folder that it has come to. */
export function isSkipped(files: Files, root: string, path: string, isFolder: boolean): boolean {
  if (isFolder && NEVER_WALKED.has(paths.basename(path))) return true;
  if (isIgnoredByConfig(files, root, path)) return true;
  for (const [folder, patterns] of gitignoresOf(files, root, paths.dirname(path))) {
    const relative = paths.relativePosix(folder, path) + (isFolder ? '/' : '');
    const { ignored, unignored } = patterns.test(relative);
    if (ignored || unignored) return ignored;
  }
  return false;
}

/** Whether a walk from the root would miss this folder of the project. */
export function isFolderIgnored(files: Files, root: string, folder: string): boolean {
  return (
    folder.length > root.length &&
    files.memo(
      isFolderIgnored,
      `${root}\n${folder}`,
      () =>
        isFolderIgnored(files, root, paths.dirname(folder)) || isSkipped(files, root, folder, true),
    )
  );
}

/** Whether a walk from the root would miss this file. */
export function isIgnored(files: Files, root: string, path: string): boolean {
  return (
    paths.isWithin(root, path) &&
    (isFolderIgnored(files, root, paths.dirname(path)) || isSkipped(files, root, path, false))
  );
}
