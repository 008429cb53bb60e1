import ignore from 'ignore';
import type { Files } from '../../files/files';
import * as paths from '../../files/paths';
import { findRoot } from '../../files/search';
import { perFile } from '../../files/source-file';

const patternsOf = perFile((file) => ignore({ ignorecase: false }).add(file.text));

/** For a harness that asks git about a folder. Outside a repository none is ignored. */
export function isGitIgnored(files: Files, folder: string): boolean {
  const root = findRoot(files, folder);
  return paths
    .descent(root ?? folder, folder)
    .slice(0, -1)
    .some((above) => {
      const file = files.tryRead(paths.child(above, '.gitignore'));
      return !!file && patternsOf(file).ignores(`${paths.relativePosix(above, folder)}/`);
    });
}
