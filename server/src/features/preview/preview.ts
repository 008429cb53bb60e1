import type { Workspace } from '../../engine';
import { isSameList } from '../../lists';
import type { ChannelId, Part } from '../../model/assembly';
import type { PartView, PreviewParams, PreviewUpdate } from '../../protocol';
import { headerOf } from './header';
import { channelView, partsByKey, partView } from './parts';
import { stateOf, type PreviewState } from './setup';

interface Drawn {
  readonly part: Part;
  /** Its view as JSON, to tell whether the client has it. */
  readonly json: string;
}

/** One revision of what the panel shows, with the difference from the revision before. */
export class Preview {
  readonly state: PreviewState;
  readonly bodies: ReadonlySet<string>;
  readonly update: PreviewUpdate;
  private readonly keys = new Map<ChannelId, string[]>();
  private readonly drawn = new Map<string, Drawn>();

  constructor(workspace: Workspace, { setup, bodies, since }: PreviewParams, last?: Preview) {
    this.state = stateOf(workspace, setup);
    this.bodies = new Set(bodies);
    const known = last && last.update.revision === since ? last : undefined;
    const channels = this.state.assembly.channels.filter(({ parts }) => parts.length > 0);
    const keys: PreviewUpdate['keys'] = {};
    const parts: PartView[] = [];
    for (const channel of channels) {
      const keyed = partsByKey(channel);
      for (const [key, part] of keyed) parts.push(...this.draw(key, part, known));
      const order = [...keyed.keys()];
      this.keys.set(channel.id, order);
      if (!isSameList(order, known?.keys.get(channel.id) ?? [])) keys[channel.id] = order;
    }
    const header = headerOf(this.state, channels.map(channelView), this.parts());
    this.update = { revision: crypto.randomUUID(), header, keys, parts };
  }

  /** Every part with its key, in the order of the panel. */
  parts(): [key: string, part: Part][] {
    return [...this.drawn].map(([key, { part }]) => [key, part]);
  }

  /** The part's view, unless the client has it. */
  private draw(key: string, part: Part, known: Preview | undefined): PartView[] {
    const before = known?.drawn.get(key);
    // A part that an edit leaves alone is the very object that it was.
    if (before?.part === part && known?.bodies.has(key) === this.bodies.has(key)) {
      this.drawn.set(key, before);
      return [];
    }
    const view = partView(this.state.project, key, part, this.bodies.has(key));
    const json = JSON.stringify(view);
    this.drawn.set(key, { part, json });
    return json === before?.json ? [] : [view];
  }
}
