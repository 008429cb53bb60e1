import type { Files } from '../../files/files';
import * as paths from '../../files/paths';
import { findRoot } from '../../files/search';

/** Code hosts place a finding by its path from the top of the repository, wherever the job runs. */
export function repositoryRoot(files: Files): string {
  return findRoot(files, process.cwd(), ['.git']) ?? process.cwd();
}

/** Nothing for a file outside the repository. */
export function repositoryPath(root: string, path: string): string | undefined {
  return paths.isWithin(root, path) ? paths.relativePosix(root, path) : undefined;
}
