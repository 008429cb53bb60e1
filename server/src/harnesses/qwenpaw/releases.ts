import * as paths from '../../files/paths';
import { t } from '../../i18n';
import type { Harness } from '../../model/harness';
import { isFrom, type Sign } from '../../model/release';
import type { Session } from '../../model/session';
import { fieldOf } from '../../syntax/data';
import { recorded, release } from '../kit/facts';
import { installedWheel } from '../kit/releases';
import { manifestOf } from './config';
import { homeOf, homeWorkspaces, workspaceOf } from './workspace';

/** What came before 2.2.2 is read from a commit that could not be tied to a version. */
export const SECOND = '2.0.0';

export const RELEASES: Harness['releases'] = [
  recorded('qwenpaw', '2.2.2', ['instructions', 'skill']),
  release('1.1.9b1', { source: ['instructions', 'skill'] }),
  release(SECOND, { source: ['instructions', 'skill'] }),
];

export function isSecond(session: Session): boolean {
  return isFrom(session.release, SECOND);
}

export function signsOf(session: Session): Sign[] {
  const { files } = session;
  const workspaces = [
    workspaceOf(session) ?? [],
    homeWorkspaces(session).map(({ folder }) => folder),
  ];
  const preloads = workspaces.flat().flatMap((workspace) => {
    const entry = [...manifestOf(files, workspace).values()].find(({ value }) =>
      fieldOf(value, 'preload'),
    );
    const what = entry && t('`{0}` in {1}', 'preload', paths.display(entry.file.path, session));
    return what ? { what, from: SECOND } : [];
  });
  // Its installer makes this environment.
  const installed = installedWheel(session, 'qwenpaw', paths.child(homeOf(session), 'venv'));
  return [...installed, ...preloads];
}
