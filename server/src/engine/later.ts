// The text that a harness adds once the agent works in a folder below the one where it started.
import * as paths from '../files/paths';
import { sentences, t } from '../i18n';
import { distinctBy } from '../lists';
import {
  isSent,
  partsOf,
  reasonOf,
  type Assembly,
  type ChannelId,
  type Part,
} from '../model/assembly';
import type { Assembler } from '../model/harness';
import type { Session } from '../model/session';
import { assemblyOf, baseAssemblyAfter, baseAssemblyOf } from './assemble';
import type { Project } from './project';
import { workingFoldersOf } from './runs';

export interface LaterPart {
  readonly channel: ChannelId;
  readonly part: Part;
}

/** The first request, with each file that may follow it as an on-demand part at its channel's end. */
export function withLaterParts(project: Project, assembler: Assembler, session: Session): Assembly {
  const assembly = assemblyOf(assembler, session);
  const later = assembler.sources
    ? laterPartsOf(assembler, session, workingFoldersOf(project))
    : [];
  const channels = assembly.channels.map((channel) => {
    const added = later.flatMap(({ channel: id, part }) => (id === channel.id ? part : []));
    return added.length > 0 ? { ...channel, parts: [...channel.parts, ...added] } : channel;
  });
  return { ...assembly, channels };
}

/** Each file once, for the first of these folders that brings it. */
export function laterPartsOf(
  assembler: Assembler,
  session: Session,
  folders: readonly string[],
): LaterPart[] {
  const { files, cwd, key } = session;
  const all = folders
    .filter((folder) => folder !== cwd && paths.isWithin(cwd, folder))
    .flatMap((folder) =>
      files.memo(laterPartsOf, `${assembler.id}\n${key}\n${folder}`, () =>
        addedIn(assembler, session, folder),
      ),
    );
  return distinctBy(all, ({ part }) => part.source?.path);
}

function addedIn(assembler: Assembler, session: Session, folder: string): LaterPart[] {
  const after = baseAssemblyAfter(assembler, session, [{ read: paths.child(folder, '*') }]);
  if (!after) return [];
  const atStart = new Set(
    partsOf(baseAssemblyOf(assembler, session)).map(({ source }) => source?.path),
  );
  const isNew = (part: Part): boolean => part.kind === 'file' && !atStart.has(part.source?.path);
  const onDemand = (part: Part): Part => ({
    ...part,
    status: 'on-demand',
    when: { on: 'read', base: folder },
    reason: sentences(
      t('It is added when the agent works on a file in `{0}`.', paths.display(folder, session)),
      part.status === 'truncated' && t('Started there, it is cut. {0}', reasonOf(part) ?? ''),
    ),
  });
  return after.channels.flatMap(({ id: channel, parts }) =>
    parts.filter(isNew).flatMap((part) => {
      if (isSent(part)) return { channel, part: onDemand(part) };
      return part.when ? { channel, part } : [];
    }),
  );
}
