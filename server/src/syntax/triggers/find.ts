import type { Range } from '../../files/source-file';
import { findChineseCue } from './chinese';
import type { Cue } from './cue';
import { findEnglishCue } from './english';
import { isReadable } from './language';
import { sentencesOf } from './sentences';

/** Where a description says when to use its skill: the sentence or clause, in UTF-16 offsets. */
export type Trigger =
  | { kind: 'first'; start: number; end: number }
  | { kind: 'late'; start: number; end: number }
  | { kind: 'none' }
  /** Neither English nor Chinese, or too long to be a description. */
  | { kind: 'unread' };

/** Far past any real description, whose length is then the finding. */
const LONGEST_DESCRIPTION = 16_384;

export const HAN = /[\u4e00-\u9fff]/;

/** What may stand before a trigger that is still first: marks, a short [tag], a call to attention. */
const PRELUDE =
  /^[^\w\u00c0-\u1fff\u3041-\ud7af[【]*(?:\[[^\]]{1,24}\]|【(?![^】]{0,4}(?:[触觸][发發]|[场場]景))[^】]{1,24}】|(?:important|mandatory|critical|required|note|重要|必[读讀])\*{0,2} ?[:：!！.—-]+)?[\s*]*/i;

export function findCue(sentence: string, opens: boolean): Cue | undefined {
  const english = findEnglishCue(sentence, opens);
  const chinese = HAN.test(sentence) ? findChineseCue(sentence, opens) : undefined;
  if (english === undefined || chinese === undefined) return english ?? chinese;
  return english.offset <= chinese.offset ? english : chinese;
}

/** The length of the prelude of a description. */
function preludeOf(description: string): number {
  return PRELUDE.exec(description)?.[0].length ?? 0;
}

function locate(description: string): Trigger {
  const opening = preludeOf(description);
  let implied: Range | undefined;
  for (const { start, end } of sentencesOf(description, opening)) {
    const opens = start === opening;
    const cue = findCue(description.slice(start, end), opens);
    if (cue === undefined) continue;
    if (opens && cue.offset === 0) return { kind: 'first', start, end };
    const span = { start: start + cue.offset, end };
    if (!cue.weak) return { kind: 'late', ...span };
    implied ??= span;
  }
  return implied === undefined ? { kind: 'none' } : { kind: 'late', ...implied };
}

export function findTrigger(description: string): Trigger {
  if (description.length > LONGEST_DESCRIPTION) return { kind: 'unread' };
  const trigger = locate(description);
  if (trigger.kind === 'first' && !/[\u3041-\u30fa]/.test(description)) return trigger;
  // What comes before a late trigger may say when in a language that is not read.
  const judged = trigger.kind === 'late' ? description.slice(0, trigger.start) : description;
  return isReadable(judged) ? trigger : { kind: 'unread' };
}
