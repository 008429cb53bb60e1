import * as paths from '../../files/paths';
import { findRoot } from '../../files/search';
import type { Machine, Session } from '../../model/session';
import { checkoutOf } from '../kit/checkout';

export function homeOf({ home, env }: Machine): string {
  return paths.resolve(home, env.CLAUDE_CONFIG_DIR || '.claude');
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

/** Whether a file is a SKILL.md: even among the commands, and in any letter case. */
export function standsForFolder(path: string): boolean {
  return paths.basename(path).toLowerCase() === 'skill.md';
}
