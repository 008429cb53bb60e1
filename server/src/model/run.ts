import { joined, listOf, msg, Message } from '../i18n';
import { groupBy } from '../lists';
import type { Assembly, Part } from './assembly';
import type { Cause } from './cause';
import type { Assembler } from './harness';
import { isVerified } from './release';
import type { Session } from './session';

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
  return new Message('', titles, () => listOf(titles));
}

/** Who will do what, then the reason that these losses share. */
export function explanationOf(losses: readonly Loss[]): Message {
  const effects = groupBy(losses, ({ cause }) => cause.effect?.key).map((same) => {
    const effect = same[0].cause.effect;
    return effect && msg('{0} will {1}.', titlesOf(same), effect);
  });
  return joined(...effects, losses[0]?.cause.reason);
}
