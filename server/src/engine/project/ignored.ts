import type { Files } from '../../files/files';
import { isTracked } from '../../files/git';
import { isIgnoredBelow } from '../../files/git-ignore';
import * as paths from '../../files/paths';
import { query } from '../../files/query';
import { matchesIn } from './config';
import { readConfig } from './read-config';

const NEVER_WALKED = new Set(['.git', '.hg', '.svn', 'node_modules']);

export function isIgnoredByConfig(files: Files, root: string, path: string): boolean {
  return matchesIn(root, readConfig(files, root).isIgnored, path);
}

/** Whether a walk passes over this entry of a folder that it has come to. */
export function isSkipped(files: Files, root: string, path: string, isFolder: boolean): boolean {
  if (isFolder && NEVER_WALKED.has(paths.basename(path))) return true;
  if (isIgnoredByConfig(files, root, path)) return true;
  return isIgnoredBelow(files, root, path, isFolder) && !isTracked(files, path);
}

/** Whether a walk from the root would miss this folder of the project. */
export const isFolderIgnored = query(
  (files: Files, root: string, folder: string): boolean =>
    folder.length > root.length &&
    (isFolderIgnored(files, root, paths.dirname(folder)) || isSkipped(files, root, folder, true)),
);

/** Whether a walk from the root would miss this file. */
export function isIgnored(files: Files, root: string, path: string): boolean {
  return (
    paths.isWithin(root, path) &&
    (isFolderIgnored(files, root, paths.dirname(path)) || isSkipped(files, root, path, false))
  );
}
