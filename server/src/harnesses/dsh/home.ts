import * as paths from '../../files/paths';
import { expandPath } from '../../files/search';
import type { SourceFile } from '../../files/source-file';
import type { Machine } from '../../model/session';

export function defaultHome({ home }: Machine): string {
  return paths.join(home, '.dsh');
}

/** `configured` is a row's own `dshHome`, which beats the variable. */
export function homeOf(machine: Machine & { cwd?: string }, configured?: string): string {
  const { env, home, cwd = home } = machine;
  const path = configured ?? (env.DSH_HOME?.trim() ? env.DSH_HOME : undefined);
  return path === undefined ? defaultHome(machine) : expandPath(path, cwd, home);
}

/** The folder that dsh shares with other agents. */
export function agentsHomeOf({ env, home }: Machine): string {
  return env.DSH_AGENTS_HOME ?? paths.join(home, '.agents');
}

export function profileFolder(home: string, profile: string): string {
  return paths.join(home, 'profiles', profile);
}

/** Whether dsh's file system gives the file's text: it takes a NUL in the first 8 KiB for binary. */
export function isReadableText(file: SourceFile): boolean {
  return file.isUtf8 && !(file.content.hasNul && file.bytes().subarray(0, 8192).includes(0));
}
