import type { Files } from '../../files/files';
import * as paths from '../../files/paths';
import { expandPath } from '../../files/search';
import type { Machine, Session } from '../../model/session';

export const AGENT_FILE = 'agent.json';
export const DEFAULT_FILES: readonly string[] = ['AGENTS.md', 'SOUL.md', 'PROFILE.md'];
/** A folder of the workspace where the prompt files are sometimes put, and never read. */
export const UNREAD_FOLDER = 'agents';

export function homeOf({ env, home, files }: Machine & { files?: Files }): string {
  if (env.QWENPAW_WORKING_DIR) return expandPath(env.QWENPAW_WORKING_DIR, home, home);
  const former = paths.join(home, '.copaw');
  return files?.exists(former) ? former : paths.join(home, '.qwenpaw');
}

export function looksLikeWorkspace(has: (name: string) => boolean): boolean {
  return has(AGENT_FILE) || (has('SOUL.md') && has('PROFILE.md'));
}

function workspacesFolder(session: Session): string {
  return paths.child(homeOf(session), 'workspaces');
}

/** The workspaces in the home, by their folders' names. */
export function homeWorkspaces(session: Session): { agent: string; folder: string }[] {
  const root = workspacesFolder(session);
  return session.files
    .list(root)
    .map(({ name }) => ({ agent: name, folder: paths.child(root, name) }))
    .filter(({ folder }) => session.files.isFolder(folder));
}

export function isInHome(session: Session, folder: string): boolean {
  const { files } = session;
  return files.identity(paths.dirname(folder)) === files.identity(workspacesFolder(session));
}

function isWorkspace(session: Session, folder: string): boolean {
  const { files } = session;
  const parent = paths.dirname(folder);
  const has = (name: string): boolean => files.exists(paths.child(folder, name));
  if (isInHome(session, folder)) return true;
  const isUnread =
    paths.basename(folder) === UNREAD_FOLDER && !has(AGENT_FILE) && isWorkspace(session, parent);
  return !isUnread && looksLikeWorkspace(has);
}

/** The one in the home that the option `agent` names, else the working folder if it is one. */
export function workspaceOf(session: Session): string | undefined {
  const { options, cwd } = session;
  if (!options.agent) return isWorkspace(session, cwd) ? cwd : undefined;
  return homeWorkspaces(session).find(({ agent }) => agent === options.agent)?.folder;
}
