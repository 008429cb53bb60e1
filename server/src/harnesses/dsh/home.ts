import * as paths from '../../files/paths';
import type { Machine } from '../../model/harness';
import { expandPath } from '../../files/search';

export const VERSION = '0.1.0-rc.8';

export function defaultHome({ home }: Machine): string {
  return paths.join(home, '.dsh');
}

/** `configured` is a row's own `dshHome`, which beats the variable. */
export function homeOf(machine: Machine & { cwd?: string }, configured?: string): string {
  const { env, home, cwd = home } = machine;
  const path = configured ?? (env.DSH_HOME?.trim() ? env.DSH_HOME : undefined);
  return path === undefined ? defaultHome(machine) : expandPath(path, cwd, home);
}
