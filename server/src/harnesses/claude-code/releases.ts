import * as paths from '../../files/paths';
import type { Harness } from '../../model/harness';
import type { Kind } from '../../model/kinds';
import { compareVersions, type Sign } from '../../model/release';
import type { Session } from '../../model/session';
import { recorded, release } from '../kit/facts';
import { installedAt, installedPackage } from '../kit/releases';
import { homeOf } from './places';

/** The first version that reads AGENTS.md. */
export const AGENTS_MD_SINCE = '2.1.277';

const KINDS: Kind[] = ['instructions', 'rule', 'skill', 'command', 'subagent', 'manifest'];

export const RELEASES: Harness['releases'] = [
  recorded('claude-code', '2.1.358', KINDS),
  release(AGENTS_MD_SINCE, { docs: KINDS }),
  release('2.1.276', { docs: KINDS }),
];

/** The project's own copy, else the newest that its installer keeps. */
export function signsOf(session: Session): Sign[] {
  const versions = paths.join(session.home, '.local', 'share', 'claude', 'versions');
  const native = session.files
    .list(versions)
    .flatMap(({ name }) => installedAt(session, versions, name))
    .sort((a, b) => compareVersions(b.version ?? '', a.version ?? ''));
  const inFolder = (folder: string): Sign[] =>
    installedPackage(session, '@anthropic-ai/claude-code', [folder]);
  return [
    ...inFolder(session.root),
    ...native,
    ...inFolder(paths.child(homeOf(session), 'local')),
  ].slice(0, 1);
}
