// What one start of a harness is sent after its first request.
import {
  anyFileIn,
  baseAssemblyOf,
  catalogOf,
  conversationOf,
  entriesOf,
  isCallable,
  pastOf,
} from '../../engine';
import { isSent, isSpawned, partsOf, type Channel, type Part } from '../../model/assembly';
import { bodyPart, type Past } from '../../model/conversation';
import type { Assembler } from '../../model/harness';
import type { Session } from '../../model/session';

export class Later {
  private readonly past: Past;
  private entries?: readonly Part[];

  constructor(
    private readonly assembler: Assembler,
    private readonly session: Session,
  ) {
    const start = partsOf(baseAssemblyOf(assembler, session));
    this.past = pastOf(session, start, () => (this.entries ??= entriesOf(assembler, session)));
  }

  /** What reading a file in the folder brings, apart from what the first request has waiting for a glob. */
  onRead(folder: string): Part[] {
    const parts = this.assembler.onRead?.(this.session, anyFileIn(folder), this.past) ?? [];
    return parts.filter(({ source }) => source && !this.waitsForGlob(source.path));
  }

  /** The text of an entry once it is called on, with any cut that it then suffers. */
  bodyOf(entry: Part): Part | undefined {
    const file = isCallable(entry) && entry.source && this.session.files.tryRead(entry.source.path);
    if (!file) return undefined;
    const callee = { entry, file };
    if (isSpawned(entry)) return bodyPart(callee);
    const parts = this.assembler.onInvoke?.(this.session, callee, '', this.past);
    return parts?.findLast(({ kind }) => kind === 'body') ?? bodyPart(callee);
  }

  subagents(): Part[] {
    const catalog = this.assembler.onSpawn && catalogOf(this.assembler, this.session, 'subagent');
    const entries = catalog?.layOut().channel.parts ?? [];
    return entries.filter((entry) => isSpawned(entry) && isCallable(entry));
  }

  /** A subagent's first request, without its own text. */
  onSpawn({ name, source }: Part): Channel[] {
    const { channels } = conversationOf(this.assembler, this.session, [{ spawn: name }]);
    const isOthers = (part: Part): boolean => !!part.source && part.source.path !== source?.path;
    return channels.map((channel) => ({ ...channel, parts: channel.parts.filter(isOthers) }));
  }

  isSentAtStart(path: string | undefined): boolean {
    return this.past.parts.some(
      (part) => isSent(part) && part.text.spans.some(({ source }) => source.path === path),
    );
  }

  private waitsForGlob(path: string): boolean {
    const waits = ({ source, when }: Part): boolean =>
      source?.path === path && when?.on === 'read' && !!when.globs;
    return this.past.parts.some(waits) || this.past.entries().some(waits);
  }
}
