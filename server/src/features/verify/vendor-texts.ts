import type { ChannelId } from '../../model/assembly';
import { gapsOf } from './align';
import type { Replay } from './replay';

export interface VendorText {
  readonly channel: ChannelId;
  /** The placeholder's. */
  readonly name: string;
  readonly text: string;
}

/** What stood in the run where the assembly has placeholders. */
export function vendorTextsOf({ assembly, log }: Replay): VendorText[] {
  return assembly.channels.flatMap((channel) => {
    const logged = log.transcript.texts[channel.id];
    if (logged === undefined) return [];
    return gapsOf(channel, logged).flatMap(({ text, open: [first], missing }) => {
      // Beside a part that has changed, nothing says where the vendor's text ends.
      const isClear = first?.kind === 'vendor' && missing.length === 0 && text.trim() !== '';
      return isClear ? { channel: channel.id, name: first.name, text: text.trim() } : [];
    });
  });
}
