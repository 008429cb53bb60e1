import * as paths from '../../files/paths';
import { expandPath } from '../../files/search';
import type { SourceFile } from '../../files/source-file';
import type { Machine, Session } from '../../model/session';
import { has } from './releases';

export function defaultHome({ home }: Machine): string {
  return paths.join(home, '.dsh');
}

/** `configured` is a row's own `dshHome`, which beats the variable. */
export function homeOf(machine: Machine & { cwd?: string }, configured?: string): string {
  const { env, home, cwd = home } = machine;
  const path = configured ?? (env.DSH_HOME?.trim() ? env.DSH_HOME : undefined);
  return path === undefined ? defaultHome(machine) : expandPath(path, cwd, home);
}

/** The folder that dsh shares with other agents. `configured` is a row's own `agentsHome`. */
export function agentsHomeOf({ env, home, cwd, release }: Session, configured?: string): string {
  const usual = paths.join(home, '.agents');
  if (!has(release, 'sharedHome'))
    return paths.resolve(cwd, configured ?? env.DSH_AGENTS_HOME ?? usual);
  return expandPath(
    configured ?? (env.DSH_AGENTS_HOME?.trim() ? env.DSH_AGENTS_HOME : usual),
    cwd,
    home,
  );
}

export function profileFolder(home: string, profile: string): string {
  return paths.join(home, 'profiles', profile);
}

/** Whether dsh's file system gives the file's text: it takes a NUL in the first 8 KiB for binary. */
export function isReadableText(file: SourceFile): boolean {
  return file.isUtf8 && !(file.content.hasNul && file.bytes().subarray(0, 8192).includes(0));
}
