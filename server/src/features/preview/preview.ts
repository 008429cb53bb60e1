import type { Workspace } from '../../engine';
import { isSameList } from '../../lists';
import type { Channel, ChannelId, Part } from '../../model/assembly';
import type { ChannelView, PartView, PreviewParams, PreviewUpdate } from '../../protocol';
import { headerOf } from './header';
import { channelView, partsByKey, partView } from './parts';
import { stateOf, type PreviewState } from './setup';

interface DrawnChannel {
  readonly channel: Channel;
  readonly view: ChannelView;
  readonly parts: ReadonlyMap<string, Part>;
  /** Each part's view as JSON, to tell whether the client has it. */
  readonly sent: ReadonlyMap<string, string>;
}

/** One revision of what the panel shows, with the difference from the revision before. */
export class Preview {
  readonly state: PreviewState;
  readonly bodies: ReadonlySet<string>;
  readonly update: PreviewUpdate;
  private readonly channels = new Map<ChannelId, DrawnChannel>();

  constructor(workspace: Workspace, { setup, bodies, since }: PreviewParams, last?: Preview) {
    this.state = stateOf(workspace, setup);
    this.bodies = new Set(bodies);
    const known = last && last.update.revision === since ? last : undefined;
    const hasSameBodies = !!known && isSameList([...known.bodies], [...this.bodies]);
    const keys: PreviewUpdate['keys'] = {};
    const parts: PartView[] = [];
    for (const channel of this.state.assembly.channels.filter(({ parts }) => parts.length > 0)) {
      const before = known?.channels.get(channel.id);
      // What an edit leaves alone is the very object that it was: a part, or the whole catalog.
      const isUntouched = before?.channel === channel && hasSameBodies;
      const drawn = isUntouched ? before : this.draw(channel, before, hasSameBodies, parts);
      this.channels.set(channel.id, drawn);
      const order = [...drawn.parts.keys()];
      if (!before || !isSameList(order, [...before.parts.keys()])) keys[channel.id] = order;
    }
    const views = [...this.channels.values()].map(({ view }) => view);
    this.update = {
      revision: crypto.randomUUID(),
      header: headerOf(this.state, views),
      keys,
      parts,
    };
  }

  /** Every part with its key, in the order of the panel. */
  *parts(): Generator<[key: string, part: Part]> {
    for (const { parts } of this.channels.values()) yield* parts;
  }

  private draw(
    channel: Channel,
    before: DrawnChannel | undefined,
    hasSameBodies: boolean,
    changed: PartView[],
  ): DrawnChannel {
    const parts = partsByKey(channel);
    const sent = new Map<string, string>();
    for (const [key, part] of parts) {
      const known = before?.sent.get(key);
      if (known !== undefined && hasSameBodies && before?.parts.get(key) === part) {
        sent.set(key, known);
        continue;
      }
      const view = partView(this.state.project, key, part, this.bodies.has(key));
      const json = JSON.stringify(view);
      if (json !== known) changed.push(view);
      sent.set(key, json);
    }
    return { channel, view: channelView(channel), parts, sent };
  }
}
