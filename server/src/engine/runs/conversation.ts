// What the model has been sent once some events have happened.
import { excerpt, joined, msg, sentences, t } from '../../i18n';
import {
  isEntry,
  isSent,
  partsOf,
  reasonOf,
  type Assembly,
  type Channel,
  type Part,
  type Refusal,
} from '../../model/assembly';
import { bodyPart, type Callee, type Past } from '../../model/conversation';
import type { Event } from '../../model/events';
import type { Assembler } from '../../model/harness';
import type { Session } from '../../model/session';
import { nearest } from '../../syntax/nearest';
import { assemblyOf, baseAssemblyOf, entriesOf } from './assemble';
import { readFrom } from './read-source';

export const LATER = { id: 'later', role: 'user', followsMessage: true, separator: '\n' } as const;

export function pastOf(session: Session, parts: readonly Part[], entries: Past['entries']): Past {
  const find: Past['find'] = (sources) =>
    sources.flatMap((source) =>
      source.finder.find(session.files, source.root).map((path) => readFrom(session, source, path)),
    );
  return { parts, entries, find };
}

/** Whether an entry can be called on, if not by the model then by the user. */
export function isCallable(part: Part): boolean {
  const isKept = isSent(part) || part.status === 'on-demand' || part.status === 'disabled';
  return isEntry(part) && isKept && !!part.skill;
}

/** A subagent starts a conversation of its own, in which the later events happen. */
export function conversationOf(
  assembler: Assembler,
  session: Session,
  events: readonly Event[],
): Assembly {
  let assembly = assemblyOf(assembler, session);
  if (events.length === 0) return assembly;
  let start = partsOf(baseAssemblyOf(assembler, session));
  let added: Part[] = [];
  const refusals: Refusal[] = [];
  const notes: string[] = [];
  let reads: string[] = [];
  for (const event of events) {
    const past = pastOf(session, [...start, ...added], () => entriesOf(assembler, session));
    if ('read' in event) {
      added.push(...(assembler.onRead?.(session, event.read, { ...past, reads }) ?? []));
      reads = [...reads, event.read];
      continue;
    }
    const callee = calleeOf(session, event, [...added.filter(isEntry), ...past.entries()]);
    if ('message' in callee) {
      refusals.push(callee);
      continue;
    }
    const { entry } = callee;
    if (entry.status === 'disabled') {
      notes.push(sentences(t('The model is not offered `{0}`.', entry.name), reasonOf(entry)));
    }
    if ('invoke' in event) {
      added.push(
        ...(assembler.onInvoke?.(session, callee, event.args, past) ?? [bodyPart(callee)]),
      );
    } else if (assembler.onSpawn) {
      assembly = assembler.onSpawn(session, callee, assembly, past);
      reads = [];
      start = partsOf(assembly).filter((part) => !isEntry(part));
      added = assembly.channels.flatMap(({ id, parts }) => (id === 'later' ? parts : []));
    }
  }
  return {
    ...assembly,
    channels: withAdded(assembly.channels, added),
    refusals: [...(assembly.refusals ?? []), ...refusals],
    assumptions: [...(assembly.assumptions ?? []), ...notes],
  };
}

/** A part that was on demand leaves its place once a step has sent it. */
function withAdded(channels: readonly Channel[], added: readonly Part[]): Channel[] {
  const keyOf = (part: Part): string => `${part.kind} ${part.source?.path}`;
  const sent = new Set(added.filter(isSent).map(keyOf));
  const isDelivered = (part: Part): boolean =>
    !isSent(part) && !!part.source && sent.has(keyOf(part));
  const waiting = new Set<string>();
  const isRepeat = (part: Part): boolean =>
    !isSent(part) && waiting.size === waiting.add(keyOf(part)).size;
  return [
    ...channels.filter(({ id }) => id !== 'later'),
    { ...LATER, parts: added.filter((part) => !isRepeat(part)) },
  ].map((channel) =>
    channel.parts.some(isDelivered)
      ? { ...channel, parts: channel.parts.filter((part) => !isDelivered(part)) }
      : channel,
  );
}

function calleeOf(
  { files }: Session,
  event: Exclude<Event, { read: string }>,
  all: readonly Part[],
): Callee | Refusal {
  const isSpawn = 'spawn' in event;
  const name = isSpawn ? event.spawn : event.invoke.replace(/^[/$]/, '');
  const entries = all.filter((part) => isEntry(part) && isSpawn === (part.kind === 'subagent'));
  const callable = entries.filter(isCallable);
  const named = callable.filter((part) => part.name === name);
  const entry =
    named.find(isSent) ?? named[0] ?? callable.find(({ skill }) => skill?.alias === name);
  const file = entry?.source && files.tryRead(entry.source.path);
  if (entry && file) return { entry, file };
  const lost = entries.find((part) => part.name === name);
  const meant = nearest(
    name,
    callable.map((part) => part.name),
  );
  const message = joined(
    isSpawn
      ? msg('There is no subagent `{0}`.', excerpt(name))
      : msg('There is no skill or command `{0}`.', excerpt(name)),
    lost ? reasonOf(lost) : meant && msg('Did you mean `{0}`?', meant),
  );
  return { message, at: lost?.source };
}
