// Where OpenCode looks, and the variables that change it.
import * as paths from '../../files/paths';
import { t } from '../../i18n';
import type { Part } from '../../model/assembly';
import type { Machine, Session } from '../../model/harness';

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

/** The first of these variables that is switched on. */
export function switchOn({ env }: Machine, ...names: string[]): string | undefined {
  return names.find((name) => /^(?:1|true|yes|on|y)$/i.test(env[name] ?? ''));
}

export function claudeFilesOffBy(machine: Machine): string | undefined {
  return switchOn(machine, NO_CLAUDE, `${NO_CLAUDE}_PROMPT`);
}

export function asSwitchedOff(part: Part, variable: string): Part {
  return { ...part, status: 'disabled', reason: t('`{0}` switches it off.', variable), causes: [] };
}

/** From the working folder up to the git root, or to the top. It asks git, so an empty or stale `.git` is none. */
export function foldersOf({ files, cwd }: Session): string[] {
  const chain = paths.ancestors(cwd);
  const root = chain.findIndex((folder) => {
    const git = paths.child(folder, '.git');
    const pointer = /^gitdir: (.+)/.exec(files.tryRead(git)?.text ?? '')?.[1];
    return files.exists(paths.child(pointer ? paths.resolve(folder, pointer) : git, 'HEAD'));
  });
  return root < 0 ? chain : chain.slice(0, root + 1);
}
