import { because, listOf, msg, Message, together } from '../i18n';
import { groupBy, type Group } from '../lists';
import type { Assembly, Part } from './assembly';
import type { Cause } from './cause';
import type { Assembler } from './harness';
import { isVerified } from './release';
import type { Session } from './session';

const TITLES = 'titles';

/** One start of one harness, or one prompt file in one scope. */
export interface Run {
  readonly harness: Assembler;
  readonly session: Session;
  /** Only files in this folder are judged by the run. */
  readonly folder?: string;
}

/** What one run makes of a file, or of one section of it. */
export interface Fate extends Run {
  readonly part: Part;
  /** The assembly that holds the part; absent for a skill, which is judged alone. */
  readonly assembly?: Assembly;
  /** The file has no part of its own: its text is inside this one. */
  readonly isInlined?: boolean;
}

/** A cause, in one run. */
export interface Loss extends Run {
  readonly cause: Cause;
}

function harnessesOf(runs: readonly Run[]): Assembler[] {
  return [...new Set(runs.map(({ harness }) => harness))];
}

/** Whether the harness was ever run, so that what it leaves undone is known too. */
export function isRecorded({ harness }: Run): boolean {
  return harness.releases.some((release) => isVerified(release));
}

export function idsOf(runs: readonly Run[]): string[] {
  return harnessesOf(runs).map(({ id }) => id);
}

/** "dsh and Codex". */
export function titlesOf(runs: readonly Run[]): Message {
  const titles = harnessesOf(runs).map(({ title }) => title);
  return new Message(TITLES, titles, (each) => listOf(each.map(String)));
}

/** Says "dsh (assumed)" wherever the message names one of these by `titlesOf`. */
export function markingAssumed(message: Message, assumed: readonly Assembler[]): Message {
  return message.changing(TITLES, (title) =>
    assumed.some((harness) => harness.title === title) ? msg('{0} (assumed)', title) : title,
  );
}

/** Who will do what, and the reason that these losses share, in one sentence. */
export function explanationOf(losses: Group<Loss>): Message {
  const effects = groupBy(losses, ({ cause }) => cause.effect?.key).flatMap((same) => {
    const effect = same[0].cause.effect;
    return effect ? msg('{0} will {1}.', titlesOf(same), effect) : [];
  });
  return because(together(effects), losses[0].cause.reason);
}
