// A profile is a home of its own, with its SOUL.md, skills and config.yaml.
import * as paths from '../../files/paths';
import { expandPath } from '../../files/search';
import { excerpt, msg, t } from '../../i18n';
import { perSession, type Machine, type Session } from '../../model/session';
import { words } from '../kit/facts';
import { Notes } from '../kit/notes';

const DEFAULT = 'default';
const NAME = /^[a-z0-9][a-z0-9_-]{0,63}$/;
const RESERVED = words('hermes test tmp root sudo');

export interface Profile {
  readonly name: string;
  readonly folder: string;
}

function usualHomeOf({ env, home, platform }: Machine): string {
  const usual =
    platform === 'win32' ? `${env.LOCALAPPDATA?.trim() || 'AppData/Local'}/hermes` : '.hermes';
  return expandPath(usual, home, home);
}

/** Before any profile is chosen. */
export function homeOf(machine: Machine): string {
  const { env, home } = machine;
  return expandPath(env.HERMES_HOME?.trim() || usualHomeOf(machine), home, home);
}

function isProfileFolder(folder: string): boolean {
  return paths.basename(paths.dirname(folder)) === 'profiles';
}

/** The folder that holds `profiles` and `active_profile`. */
export function rootOf(machine: Machine): string {
  const [home, usual] = [homeOf(machine), usualHomeOf(machine)];
  if (paths.isWithin(usual, home)) return usual;
  return isProfileFolder(home) ? paths.dirname(paths.dirname(home)) : home;
}

/** The default one comes last, as its folder holds the others. */
export function profilesOf(session: Session): Profile[] {
  const { files } = session;
  const root = rootOf(session);
  const named = files
    .list(paths.child(root, 'profiles'))
    .map(({ name }) => ({ name, folder: paths.join(root, 'profiles', name) }))
    .filter(({ name }) => NAME.test(name) && !RESERVED.has(name) && name !== DEFAULT)
    .filter(({ folder }) => files.isFolder(folder));
  return [...named, { name: DEFAULT, folder: root }];
}

/** The one that the option names, else that of `HERMES_HOME`, else that of `active_profile`. */
export const profileOf = perSession((session): Profile & { notes: Notes } => {
  const { files, options } = session;
  const notes = new Notes();
  const named = (wanted: string): Profile | undefined =>
    profilesOf(session).find(({ name }) => name === wanted);
  const asked = options.profile && named(options.profile);
  if (asked) return { ...asked, notes };
  // The same flag names another harness's profile, so an unknown one is no fault.
  if (options.profile)
    notes.assumptions.push(
      t('Hermes has no profile `{0}`, so the active one is shown.', excerpt(options.profile)),
    );
  const folder = homeOf(session);
  if (isProfileFolder(folder)) return { name: paths.basename(folder), folder, notes };

  const file = files.tryRead(paths.child(rootOf(session), 'active_profile'));
  if (file) notes.configFiles.push(file.path);
  const name = file?.isUtf8 ? file.text.trim().toLowerCase() : '';
  if (!file || name === '' || (name === DEFAULT && !file.hasBom))
    return { name: DEFAULT, folder, notes };
  const active = file.hasBom ? undefined : named(name);
  if (!active) {
    const reason = file.hasBom
      ? msg('An invisible byte order mark (BOM) counts as part of the name.')
      : msg('There is no profile `{0}`.', excerpt(name));
    notes.refuse(file.firstLine(), reason, { advice: msg('Run `hermes profile use NAME`.') });
  }
  return { ...(active ?? { name: DEFAULT, folder }), notes };
});
