import { commonGitFolderOf, gitFolderOf } from '../../files/git';
import * as paths from '../../files/paths';
import { findRoot } from '../../files/search';
import type { Session } from '../../model/session';

export interface Checkout {
  /** The git root, or without git the working folder. */
  readonly root: string;
  /** The main checkout: another folder only for a linked worktree. */
  readonly main: string;
}

export function checkoutOf({ files, cwd }: Session): Checkout {
  const root = findRoot(files, cwd) ?? cwd;
  const common = commonGitFolderOf(files, root);
  return { root, main: common === gitFolderOf(files, root) ? root : paths.dirname(common) };
}
