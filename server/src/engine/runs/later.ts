// The text that a harness adds once the agent works in a folder below the one where it started.
import * as paths from '../../files/paths';
import { query } from '../../files/query';
import { joined, msg } from '../../i18n';
import { distinctBy } from '../../lists';
import { isSent, partsOf, reasonOf, type Assembly, type Part } from '../../model/assembly';
import type { Event } from '../../model/events';
import type { Assembler } from '../../model/harness';
import type { Session } from '../../model/session';
import type { Project } from '../project/project';
import { baseAssemblyOf } from './assemble';
import { conversationOf, pastOf } from './conversation';
import { workingFoldersOf } from './runs';

/** Stands for any file of the folder, and matches no glob that names some. */
export function anyFileIn(folder: string): string {
  return paths.child(folder, '*');
}

/** The conversation so far, with each file that may follow as an on-demand part at its channel's end. */
export function withLaterParts(
  project: Project,
  assembler: Assembler,
  session: Session,
  events: readonly Event[] = [],
): Assembly {
  const assembly = conversationOf(assembler, session, events);
  if (!assembler.onRead) return assembly;
  const delivered = new Set(
    assembly.channels
      .flatMap(({ id, parts }) => (id === 'later' ? parts : []))
      .map(({ source }) => source?.path),
  );
  const later = laterPartsOf(assembler, session, workingFoldersOf(project)).filter(
    ({ source }) => !delivered.has(source?.path),
  );
  const channels = assembly.channels.map((channel) => {
    const added = later.filter(
      ({ kind }) => channel.id === (kind === 'file' ? 'instructions' : 'skills'),
    );
    return added.length > 0 ? { ...channel, parts: [...channel.parts, ...added] } : channel;
  });
  return { ...assembly, channels };
}

/** Each file once, for the first of these folders that brings it. */
export function laterPartsOf(
  assembler: Assembler,
  session: Session,
  folders: readonly string[],
): Part[] {
  const all = folders
    .filter((folder) => folder !== session.cwd && paths.isWithin(session.cwd, folder))
    .flatMap((folder) => addedIn(assembler, session, folder));
  return distinctBy(all, ({ source }) => source?.path);
}

const addedIn = query((assembler: Assembler, session: Session, folder: string): Part[] => {
  const start = partsOf(baseAssemblyOf(assembler, session));
  const atStart = new Set(start.map(({ source }) => source?.path));
  const onDemand = (part: Part): Part => ({
    ...part,
    status: 'on-demand',
    when: { on: 'read', base: folder },
    reason: joined(
      msg('It is added when the agent works on a file in `{0}`.', paths.display(folder, session)),
      part.status === 'truncated' && msg('It is then cut. {0}', reasonOf(part) ?? ''),
    ),
  });
  return (
    assembler.onRead?.(
      session,
      anyFileIn(folder),
      pastOf(session, start, () => []),
    ) ?? []
  )
    .filter(({ source }) => source && !atStart.has(source.path))
    .map((part) => (isSent(part) ? onDemand(part) : part));
});
