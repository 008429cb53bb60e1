import type { Location } from '../files/source-file';
import { joined, type Message } from '../i18n';
import { sum } from '../lists';
import type { Cause, Link } from './cause';
import type { When } from './events';
import { MappedText } from './mapped-text';
import type { Mount } from './mount';
import type { Valued } from './values';

export const CHANNEL_IDS = [
  'system',
  'context',
  'instructions',
  'skills',
  'tools',
  'subagents',
  'commands',
  /** All that the steps of a conversation add to its first request. */
  'later',
] as const;
export type ChannelId = (typeof CHANNEL_IDS)[number];

export type Role = 'system' | 'developer' | 'user';

export type Status =
  /** Reaches the model whole. */
  | 'loaded'
  /** Reaches it cut, at a known point. */
  | 'truncated'
  /** Left out by a budget. */
  | 'omitted'
  /** Replaced by another part. */
  | 'overridden'
  /** The same content as a part already loaded. */
  | 'duplicate'
  /** Rejected by the harness. */
  | 'dropped'
  /** Switched off on purpose. */
  | 'disabled'
  /** Loaded later, at an event that the part names. */
  | 'on-demand'
  /** Lies where the harness never looks. */
  | 'unseen'
  /** The harness may read it, and Preamble does not know how. */
  | 'not-modelled';

export type PartKind =
  | 'section'
  /** An instruction file, in whichever channel the harness sends it. */
  | 'file'
  /** A skill's entry in the catalog. */
  | 'skill'
  | 'subagent'
  /** A command that the model is not told about. */
  | 'command'
  /** The text of a skill, command or subagent, once that is called on. */
  | 'body'
  | 'tool'
  /** Short text of the harness's own, such as a notice or a tag. */
  | 'framing'
  /** A placeholder for the vendor's prose. */
  | 'vendor';

export interface Part {
  readonly kind: PartKind;
  /** A section's, skill's or tool's name, or a file's path as people know it. */
  readonly name: string;
  /** Only where the harness orders by number. Otherwise a part's place is its order. */
  readonly order?: number;
  readonly status: Status;
  /** What is sent; for a lost part, what would have been. */
  readonly text: MappedText;
  /** The harness's framing around the text, such as a heading with the file's path. */
  readonly prefix?: string;
  readonly suffix?: string;
  /** Where a jump starts and lands: the marker, the `name`, the persona, the file's first line. */
  readonly source?: Location;
  /** Why it is not simply loaded, as a sentence. Without it, the causes say. */
  readonly reason?: Message;
  /** The faults behind a loss. A loss that was meant has a reason and no cause. */
  readonly causes?: readonly Cause[];
  /** The winner, labelled to complete "Overridden by …". Also the original of a duplicate. */
  readonly overriddenBy?: Link;
  /** The setting that switched it off or the import that brought it in. */
  readonly decidedBy?: Link;
  /** For a truncated part: what is not sent, and the offset in `text` where it would have stood. */
  readonly cut?: { readonly at: number; readonly text: MappedText };
  /** For a vendor part: the size of the real text, if it is known. */
  readonly vendor?: { readonly bytes?: number; readonly exact: boolean };
  readonly skill?: SkillFacts;
  /** Set for a section that says who the agent is. */
  readonly isPersona?: boolean;
  /** For a part that is on demand: the events that deliver it. */
  readonly when?: When;
  /** Only where it is sent under another role than its channel. */
  readonly role?: Role;
  readonly mount?: Mount;
}

export interface SkillFacts {
  /** The description as the model reads it, before escaping. Absent where none is sent. */
  readonly description?: MappedText;
  /** Another name by which it can be called on. */
  readonly alias?: string;
  /** What the model gets once the skill is loaded. */
  body(): MappedText;
}

/** A channel's place in a request. */
export interface Slot {
  readonly id: ChannelId;
  /** Of the message that carries it. Tools are in none. */
  readonly role?: Role;
  /** Whether it comes after what the user typed. */
  readonly followsMessage?: boolean;
}

/** Its text is `open`, the sent parts joined by `separator`, then `close`. With none, it is absent. */
export interface Channel extends Slot {
  /** In sending order, with lost parts where they would have stood. */
  readonly parts: readonly Part[];
  readonly separator: string;
  readonly open?: string;
  readonly close?: string;
}

export interface Budget {
  readonly channel: ChannelId;
  /** What it holds, where that is only a part of the channel. */
  readonly title?: string;
  /** The setting that gives it, such as `maxBytes`. */
  readonly name: string;
  readonly unit: 'bytes' | 'characters' | 'tokens';
  readonly limit: number;
  /** What wants room, before any cut. The harness's own text has no path. */
  readonly shares: readonly BudgetShare[];
  readonly setAt?: Location;
}

export interface BudgetShare {
  readonly label: string;
  readonly path?: string;
  readonly size: number;
}

/** A value that the caller can try: a template's variable, or the switch of a condition. */
export interface Input extends Valued {
  readonly name: string;
  readonly origin?: string;
  readonly description?: string;
  readonly values?: readonly string[];
  readonly isSwitch: boolean;
  /** Whether `when=NAME` holds for its value. */
  readonly isOn?: boolean;
  readonly declaration?: Location;
}

/** Something that stops the harness. It shows as a finding only if it is among the causes too. */
export interface Refusal {
  readonly message: Message;
  readonly at?: Location;
  /** The variable that has no value. */
  readonly unfilled?: string;
  /** Set where it is Preamble that failed, so that nothing is known of the harness. */
  readonly isOwnFailure?: boolean;
}

/** What a harness sends at its first request, with all that it lost on the way. */
export interface Assembly {
  readonly channels: readonly Channel[];
  /** Only where its settings give it other slots than its usual ones. */
  readonly slots?: readonly Slot[];
  /** Faults that belong to no one part, such as those in a config file. */
  readonly causes?: readonly Cause[];
  readonly refusals?: readonly Refusal[];
  readonly budgets?: readonly Budget[];
  /** What files alone cannot tell, as sentences. */
  readonly assumptions?: readonly string[];
  /** Where the harness looks and Preamble does not. */
  readonly unchecked?: readonly Message[];
  readonly inputs?: readonly Input[];
  /** Files that shape it without giving a part: config, tool schemas, includes of variables. */
  readonly configFiles?: readonly string[];
}

export function isSent({ status }: Part): boolean {
  return status === 'loaded' || status === 'truncated';
}

/** Whether it stands for a file that has a name to be called by, and a body. */
export function isEntry({ kind }: Pick<Part, 'kind'>): boolean {
  return kind === 'skill' || kind === 'subagent' || kind === 'command';
}

/** Whether it stands for a whole file, and not for a piece of one. */
export function isWholeFile(part: Part): boolean {
  return part.kind === 'file' || isEntry(part);
}

/** Whether calling on the entry starts an agent of its own, in place of adding its body. */
export function isSpawned({ kind }: Part): boolean {
  return kind === 'subagent';
}

export function partsOf({ channels }: Assembly): Part[] {
  return channels.flatMap((channel) => channel.parts);
}

export function textIn({ channels }: Assembly, id: ChannelId): string | undefined {
  const channel = channels.find((each) => each.id === id);
  return channel && channelText(channel)?.text;
}

export function channelText(channel: Channel): MappedText | undefined {
  const sent = channel.parts.filter(isSent);
  if (sent.length === 0) return undefined;
  const pieces = sent.flatMap((part, index) => [
    index === 0 ? '' : channel.separator,
    part.prefix ?? '',
    part.text,
    part.suffix ?? '',
  ]);
  return MappedText.join([channel.open ?? '', ...pieces, channel.close ?? '']);
}

/** The size of a part's own text, or of the vendor's text that it stands for. */
export function bytesOf(part: Part): number {
  return part.vendor ? (part.vendor.bytes ?? 0) : part.text.bytes;
}

export function sizeOfShares(shares: readonly BudgetShare[]): number {
  return sum(shares.map(({ size }) => size));
}

export function reasonOf(part: Part): Message | undefined {
  if (part.reason !== undefined || part.status === 'loaded') return part.reason;
  return part.causes?.length ? joined(...part.causes.map(({ reason }) => reason)) : undefined;
}

/** Stands for prose that is the vendor's to keep. */
export function vendorPart(
  name: string,
  { bytes, exact = false, order }: { bytes?: number; exact?: boolean; order?: number } = {},
): Part {
  const text = new MappedText(`[vendor text: ${name}]`);
  return { kind: 'vendor', name, order, status: 'loaded', text, vendor: { bytes, exact } };
}

/** A channel that holds nothing of the user's. */
export function vendorChannel(id: ChannelId, ...names: string[]): Channel {
  return { id, parts: names.map((name) => vendorPart(name)), separator: '\n' };
}

export function framingPart(name: string, text: string): Part {
  return { kind: 'framing', name, status: 'loaded', text: new MappedText(text) };
}

/** The paths of the part's own file, and of those that give it some of its text. */
export function originsOf({ source, text }: Part): string[] {
  const all = [source, ...text.spans.map((span) => span.source)];
  return [...new Set(all.flatMap((each) => each?.path ?? []))];
}
