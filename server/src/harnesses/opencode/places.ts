// Where OpenCode looks, and the variables that change it.
import * as paths from '../../files/paths';
import { msg } from '../../i18n';
import type { Switch } from '../../model/parts';
import type { Machine, Session } from '../../model/session';
import { gitFolderOf } from '../../files/git';

export const NO_CLAUDE = 'OPENCODE_DISABLE_CLAUDE_CODE';
export const NO_PROJECT = 'OPENCODE_DISABLE_PROJECT_CONFIG';

/** The usual config folder, which is still read when `OPENCODE_CONFIG_DIR` names another. */
export function usualHomeOf({ env, home }: Machine): string {
  return paths.join(paths.resolve(home, env.XDG_CONFIG_HOME || '.config'), 'opencode');
}

export function homeOf(machine: Machine): string {
  const moved = machine.env.OPENCODE_CONFIG_DIR;
  return moved ? paths.resolve(machine.home, moved) : usualHomeOf(machine);
}

/** The first of these variables that is switched on, as the reason for a loss. */
export function switchOn({ env }: Machine, ...names: string[]): Switch | undefined {
  const name = names.find((each) => /^(?:1|true|yes|on|y)$/i.test(env[each] ?? ''));
  return name === undefined ? undefined : { reason: msg('`{0}` switches it off.', name) };
}

/** From the working folder up to the git root, or to the top. It asks git, so an empty or stale `.git` is none. */
export function foldersOf({ files, cwd }: Session): string[] {
  const chain = paths.ancestors(cwd);
  const root = chain.findIndex((folder) =>
    files.exists(paths.child(gitFolderOf(files, folder), 'HEAD')),
  );
  return root < 0 ? chain : chain.slice(0, root + 1);
}
