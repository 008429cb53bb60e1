// dsh passes over a broken link, but a link loop takes more down with it.
import { isSent, type Part } from '../../model/assembly';
import type { Files } from '../../files/files';
import * as paths from '../../files/paths';
import { t } from '../../i18n';
import type { Session } from '../../model/harness';
import { refusalsOf } from '../kit/config-faults';
import { isLinkLoop, unreadableCause } from '../../model/unreadable';
import type { Report } from './report';

/** dsh watches its home, and crashes on a loop of any name there. */
export function refuseLoopsInHome(files: Files, home: string, report: Report): void {
  for (const { name, kind } of files.list(home)) {
    const path = paths.child(home, name);
    if (kind !== 'link' || !isLinkLoop(files, path)) continue;
    const cause = unreadableCause(path, { fault: 'link-loop' });
    report.causes.push(cause);
    report.refusals.push(...refusalsOf([cause]));
  }
}

/** One link loop among the skills fails the scan, and dsh then sends no catalog at all. */
export function unlessLooping(session: Session, entries: Part[]): Part[] {
  const at = entries.find(({ source }) => source && isLinkLoop(session.files, source.path))?.source;
  if (!at) return entries;
  const label = paths.display(at.path, session);
  const reason = t('No skill is listed while {0} is a link loop.', label);
  return entries.map((part) =>
    isSent(part) ? { ...part, status: 'dropped', reason, decidedBy: { at, label } } : part,
  );
}
