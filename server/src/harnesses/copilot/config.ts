import * as paths from '../../files/paths';
import { findRoot } from '../../files/search';
import { msg } from '../../i18n';
import { perSession, type Machine, type Session } from '../../model/session';
import { parseJson } from '../../syntax/json';
import { Settings, type SettingsFormat } from '../kit/settings';

const FORMAT: SettingsFormat = {
  parse: ({ text }) =>
    text.trim() ? parseJson(text, { comments: true, trailingCommas: true }) : { faults: [] },
  outcome: () => ({ severity: 'warning', effect: msg('ignore every setting in this file') }),
};

export function homeOf({ home, env }: Machine): string {
  return paths.resolve(home, env.COPILOT_HOME || '.copilot');
}

export const configOf = perSession((session) =>
  new Settings(session, FORMAT).load(paths.child(homeOf(session), 'settings.json')),
);

/** The git root, or without git the working folder. */
export function rootOf({ files, cwd }: Session): string {
  return findRoot(files, cwd) ?? cwd;
}

/** `name` in each folder from the working one up to the git root or the home. Never `~/.claude`. */
export function upward({ files, cwd, home }: Session, name: string): string[] {
  const all = paths.ancestors(cwd);
  const top = findRoot(files, cwd);
  const last = all.findIndex((folder) => folder === top || folder === home);
  return all
    .slice(0, last < 0 ? undefined : last + 1)
    .filter((folder) => folder !== home || !name.startsWith('.claude/'))
    .map((folder) => paths.join(folder, name));
}
