import * as paths from '../../files/paths';
import { msg, type Message } from '../../i18n';
import type { Harness } from '../../model/harness';
import type { Sign } from '../../model/release';
import type { Session } from '../../model/session';
import { recorded, release } from '../kit/facts';
import { installedWheel } from '../kit/releases';
import { rootOf } from './profiles';

export const RECORDED = '0.19.0';
/** The source that was read, which is later than any release that can be run. */
export const LATER = '2026-09';

export const RELEASES: Harness['releases'] = [
  { ...release(LATER, { source: ['instructions', 'skill'] }), above: RECORDED },
  recorded('hermes', RECORDED, ['instructions', 'skill']),
];

/** Its installer makes this environment. */
export function signsOf(session: Session): Sign[] {
  return installedWheel(
    session,
    'hermes_agent',
    paths.join(rootOf(session), 'hermes-agent', 'venv'),
  );
}

export function isLater({ release: { version } }: Session): boolean {
  return version === LATER;
}

/** For a file that only the later source sends. */
export function onlyLater(): Message {
  return msg(
    'That it is sent is read from source: {0}, the release that was recorded, does not send it.',
    RECORDED,
  );
}
