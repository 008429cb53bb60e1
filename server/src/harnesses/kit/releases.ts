// Signs of a release, and what a change between releases does to a file.
import * as paths from '../../files/paths';
import type { Location } from '../../files/source-file';
import { msg, t, type Message } from '../../i18n';
import type { Cause, Details } from '../../model/cause';
import { isFrom, isVersion, type Sign } from '../../model/release';
import type { Session } from '../../model/session';
import { stringOf, valueAt } from '../../syntax/data';
import { parseJson } from '../../syntax/json';

export function installedAt(session: Session, place: string, version = ''): Sign[] {
  const what = t('the version installed in {0}', paths.display(place, session));
  return isVersion(version) ? [{ what, version }] : [];
}

/** The version of an npm package, in the first of these folders whose `node_modules` has it. */
export function installedPackage(session: Session, name: string, folders: string[]): Sign[] {
  const signs = folders.flatMap((folder) => {
    const file = session.files.tryRead(paths.join(folder, 'node_modules', name, 'package.json'));
    const version = file && stringOf(valueAt(parseJson(file.text).root, 'version'));
    return installedAt(session, paths.child(folder, 'node_modules'), version);
  });
  return signs.slice(0, 1);
}

/** The version of a Python package in a virtual environment. `name` has `_` for any `-`. */
export function installedWheel(session: Session, name: string, venv: string): Sign[] {
  const { files } = session;
  const lib = paths.child(venv, 'lib');
  const record = new RegExp(`^${name}-(.+)\\.dist-info$`, 'i');
  return [paths.child(venv, 'Lib'), ...files.list(lib).map((each) => paths.child(lib, each.name))]
    .flatMap((folder) => files.list(paths.child(folder, 'site-packages')))
    .flatMap((each) => installedAt(session, venv, record.exec(each.name)?.[1]));
}

export interface Break extends Details {
  /** The first version in which it no longer works. */
  readonly version: string;
  /** Completes "dsh will …". */
  readonly effect: Message;
  readonly reason: Message;
}

/** Advice while an older release applies, and an error from then on. */
export function upgradeCause({ release }: Session, at: Location, broken: Break): Cause {
  const { version, effect, ...rest } = broken;
  return isFrom(release, version)
    ? { code: 'upgrade', at, severity: 'error', effect, ...rest }
    : {
        code: 'upgrade',
        at,
        severity: 'info',
        effect: msg('{0} after an upgrade', effect),
        ...rest,
      };
}
