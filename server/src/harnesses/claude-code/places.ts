import * as paths from '../../files/paths';
import type { Machine, Session } from '../../model/harness';
import { findRoot } from '../../files/search';

export interface Checkout {
  /** The git root, or without git the working folder. */
  readonly root: string;
  /** The main checkout: another folder only for a linked worktree. */
  readonly main: string;
}

export function homeOf({ home, env }: Machine): string {
  return paths.resolve(home, env.CLAUDE_CONFIG_DIR || '.claude');
}

export function checkoutOf({ files, cwd }: Session): Checkout {
  const root = findRoot(files, cwd) ?? cwd;
  const pointer = /^gitdir:(.+)/.exec(files.tryRead(paths.join(root, '.git'))?.text ?? '')?.[1];
  if (pointer === undefined) return { root, main: root };
  const gitFolder = paths.resolve(root, pointer.trim());
  const common = files.tryRead(paths.join(gitFolder, 'commondir'))?.text.trim();
  return { root, main: common ? paths.dirname(paths.resolve(gitFolder, common)) : root };
}

/** Each `.claude/<name>` from the working folder up to the git root, never into the user's home. */
export function projectRoots(session: Session, name: string): string[] {
  const { files, cwd, home } = session;
  const inFolder = (folder: string): string => paths.join(folder, '.claude', name);
  const top = findRoot(files, cwd);
  const roots: string[] = [];
  for (const folder of paths.ancestors(cwd)) {
    if (files.key(folder) === files.key(home)) break;
    roots.push(inFolder(folder));
    if (folder === top) break;
  }
  const { root, main } = checkoutOf(session);
  return main === root || files.isFolder(inFolder(root)) ? roots : [...roots, inFolder(main)];
}
