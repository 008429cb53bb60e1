// Short ways to state what a harness is.
import type { ChannelId, Role, Slot } from '../../model/assembly';
import type { Harness, SkillField } from '../../model/harness';
import type { Kind } from '../../model/kinds';
import type { Evidence, Release } from '../../model/release';
import generated from './recorded.json';

/** By harness and release. `npm run docs` writes it from `test/cases`. */
const KINDS_WITH_CASES: Record<string, Record<string, string[]>> = generated;

/** The frame that several harnesses put around a message of their own. */
export const REMINDER = { open: '<system-reminder>\n', close: '\n</system-reminder>' };

/** A release that was only read, with the kinds of file that each sort of evidence covers. */
export function release(
  version: string,
  known: Partial<Record<Exclude<Evidence, 'recorded'>, Kind[]>>,
): Release {
  const pairs = Object.entries(known).flatMap(([how, kinds]) => kinds.map((kind) => [kind, how]));
  return { version, evidence: Object.fromEntries(pairs) as Release['evidence'] };
}

/** A release that was run. Of the kinds that are modelled, only those that its cases hold count. */
export function recorded(id: string, version: string, modelled: readonly Kind[]): Release {
  const pairs = modelled
    .filter((kind) => KINDS_WITH_CASES[id]?.[version]?.includes(kind))
    .map((kind) => [kind, 'recorded']);
  return { version, evidence: Object.fromEntries(pairs) as Release['evidence'] };
}

/** For `isMarkedBy`, where any one of the names will do. */
export function anyOf(...marks: string[]): Harness['isMarkedBy'] {
  return (names) => marks.some((mark) => names.has(mark));
}

export function words(text: string): ReadonlySet<string> {
  return new Set(text.split(/\s+/));
}

export function fields(type: SkillField['type'], ...names: string[]): SkillField[] {
  return names.map((name) => ({ name, type }));
}

export function afterMessage(slot: Slot): Slot {
  return { ...slot, followsMessage: true };
}

/** Channels that follow each other under one role. */
export function slotsOf(role: Role, ...ids: ChannelId[]): Slot[] {
  return ids.map((id) => ({ id, role }));
}
