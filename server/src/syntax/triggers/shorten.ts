import type { Range } from '../../files/source-file';
import { findCue, findTrigger } from './find';
import { FOLLOW_UP, isBalanced } from './move';
import { sentencesOf } from './sentences';

/** Saying when not to use a skill, or what people ask, chooses it as much as a trigger does. */
const GUIDES_CHOICE =
  /\b(?:not|never|don['’]t|skip|avoid|instead|prefer|when(?:ever)?|if|trigger\w*|users? (?:ask|say|want|mention)\w*)\b|^\W*(?:use|invoke|activate|for|also)\b|\b(?:see|use) [\w`/-]+\W*$|^["“「'‘]|不[适適用要应應处處做]|勿|[触觸][发發]|用[户戶]|[请請改]用|[请請]使用/i;
/** In a body, a harness may run or fill these. */
const ACTIVE_IN_BODY = /!`|\$(?:ARGUMENTS|\d|\{)|<\/?example/;

export interface Shortened {
  readonly kept: string;
  readonly moved: string;
}

/** Takes sentences that are no triggers out, from the end, until the rest fits. What the skill does stays. */
export function shortenedTo(limit: number, description: string): Shortened | undefined {
  const { kind } = findTrigger(description);
  if (kind === 'unread') return undefined;
  const all = [...sentencesOf(description, 0)];
  const textOf = ({ start, end }: Range): string => description.slice(start, end);
  let choosesSkill = false;
  const others = all.filter((span, index) => {
    const sentence = textOf(span);
    choosesSkill =
      !!findCue(sentence, index === 0) ||
      GUIDES_CHOICE.test(sentence) ||
      (choosesSkill && FOLLOW_UP.test(sentence));
    return !choosesSkill;
  });
  // What the skill does is said in the opening, or right after the trigger that opens.
  const summary = kind === 'first' ? others[0] : all[0];
  const movable = others.filter(
    (span) => span !== summary && isBalanced(textOf(span)) && !ACTIVE_IN_BODY.test(textOf(span)),
  );
  /** Each with the space that came after it. */
  const joined = (isWanted: (span: Range) => boolean): string =>
    all
      .map((span, index) =>
        isWanted(span) ? description.slice(span.start, all[index + 1]?.start) : '',
      )
      .join('')
      .trimEnd();
  const leaving = new Set<Range>();
  let kept = description;
  for (const span of movable.toReversed()) {
    if (kept.trim().replace(/\s+/g, ' ').length <= limit) break;
    leaving.add(span);
    kept = joined((each) => !leaving.has(each));
  }
  if (leaving.size === 0) return undefined;
  const ending = description.slice(description.trimEnd().length);
  return { kept: kept + ending, moved: joined((each) => leaving.has(each)) };
}
