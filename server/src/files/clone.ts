import type { Files } from './files';
import { isTracked } from './git';
import { isIgnoredBelow } from './git-ignore';
import * as paths from './paths';

/** Git's own files, and those that are one person's by their name. */
const PRIVATE = /(?:^|\/)\.git(?:\/|$)|\.(?:local|override)\.md$/i;

/** Whether all who clone the project have this real path, or would have once it is made. */
export function isInClone(files: Files, root: string, path: string, isFolder = false): boolean {
  return (
    paths.isWithin(root, path) &&
    !PRIVATE.test(paths.relativePosix(root, path)) &&
    (!isIgnoredBelow(files, root, path, isFolder) || isTracked(files, path))
  );
}
