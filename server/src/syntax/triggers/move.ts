import type { Range } from '../../files/source-file';
import { findCue, findTrigger, HAN, type Trigger } from './find';
import { sentencesOf } from './sentences';

/** A sentence that leans on the one before it. */
export const FOLLOW_UP =
  /^(?:also|even|or|and|otherwise|especially|including|e\.g|examples?|for example|such as|this (?:includes|means)|that includes)\b|^(?:也|亦|即使|即便|哪怕|或者?|尤其|例如|比如|否[则則]|同[样樣])/i;
/** The words that tie a trigger to the sentence before it: ", and should be", "that is". */
const TIE =
  /(?:,? (?:and|that|which)(?: (?:is|(?:should|must|can) be))?|,? to be|,? (?:should|must) be|[,;:—–]| -)? ?$/;
/** The end of a sentence that is still one without its trigger. */
const DANGLING_END =
  /\b(?:a|an|the|and|or|but|of|for|to|on|in|at|by|with|from|about|as|is|are|be|been|use|used|only|even|also|both|especially|particularly|including|like|than|do|how|what|why|where|it|this|skill|[a-z]+ly|know|knows|decides?|detects?|explains?|useful|helpful|ideal)$/i;
const SEPARATORS = ' \t\r\n;:,，；：—–-|';
const FULL_STOP = /[.!?。！？]["'”’」)）*]{0,2}$/;

function withoutSeparator(text: string): string {
  let end = text.length;
  while (end > 0 && SEPARATORS.includes(text.charAt(end - 1))) end--;
  return text.slice(0, end);
}

function isChinese(text: string): boolean {
  return HAN.test(text.slice(0, 6)) || HAN.test(text.slice(-3));
}

function asSentence(text: string): string {
  if (FULL_STOP.test(text.slice(-3))) return text;
  return withoutSeparator(text) + (isChinese(text) ? '。' : '.');
}

function joined(first: string, second: string): string {
  if (second === '') return first;
  return first + (/[。！？]$/.test(first.slice(-1)) ? '' : ' ') + second;
}

/** The end of the sentences that carry the trigger on ("Also use when…"), which move with it. */
function endOfFollowUps(description: string, from: number): number {
  let last = from;
  for (const { start, end } of sentencesOf(description, from)) {
    const sentence = description.slice(start, end);
    const cue = findCue(sentence, false);
    if (!FOLLOW_UP.test(sentence) && (cue?.offset !== 0 || cue.weak)) break;
    last = end;
  }
  return last;
}

export function isBalanced(text: string): boolean {
  // The bracket of "1)" closes nothing.
  const marks = text.replace(/(?<=[:,;.] )\d\d?\)(?= [A-Z])/g, '');
  return (
    marks.split(/[(（“「]/).length === marks.split(/[)）”」]/).length &&
    text.split('"').length % 2 === 1
  );
}

/** Whether the trigger stands on its own, so that neither it nor the words before it are left hanging. */
function canMove(before: string, trigger: string): boolean {
  const lead = before.trimEnd();
  if (FOLLOW_UP.test(trigger) || /^(?:[-*•] |\d)/.test(trigger) || !isBalanced(lead)) return false;
  if (FULL_STOP.test(lead.slice(-3)) || before.slice(lead.length).includes('\n')) return true;
  const isClause = withoutSeparator(lead) !== lead;
  return isClause && !/^(?:when|if|for)/i.test(trigger);
}

/**
 * Makes a sentence of a trigger that ends another: "Reads tides when the user sails." Only a
 * condition about the user or the task will do, since "retries when loading fails" is no trigger.
 */
function withTriggerApart(description: string, { start, end }: Range): string | undefined {
  const [before, clause] = [description.slice(0, start), description.slice(start, end)];
  const condition =
    /^(?:(?:used?|invoked|triggered|activated) (?=when|if))?(?=(?:when(?:ever)?|if)\s(?:(?:the |an? )?users?|you|someone|asked|[a-z]+ing(?!\s(?:is|has|fails|ends|[a-z]+e?s[.,])))\b)|^used? (?=when)/i.exec(
      clause,
    );
  const lead = before.replace(TIE, '');
  const sentence = [...sentencesOf(lead, 0)].at(-1);
  const own = lead.slice(sentence?.start);
  // A main clause after the condition would be torn from its subject.
  const goesOn =
    /[;—–]| -+ |\b(?:then|so that|but)\b|, (?:and |or )?(?:it|this|then|[a-z]+s (?:the|an?|it|them))\b/.test(
      clause,
    );
  if (
    !condition ||
    goesOn ||
    !/^(?!use\b)\S+\s/i.test(own) ||
    DANGLING_END.test(lead) ||
    FULL_STOP.test(lead)
  )
    return undefined;
  return `${asSentence(lead)} Use ${description.slice(start + condition[0].length)}`;
}

/** The description with its trigger moved to the front; undefined when no move reads well. */
export function withTriggerFirst(
  description: string,
  found: Trigger = findTrigger(description),
): string | undefined {
  if (found.kind !== 'late') return undefined;
  const end = endOfFollowUps(description, found.end);
  const before = description.slice(0, found.start).trimStart();
  const moved = description.slice(found.start, end);
  const after = description.slice(end);
  if (!canMove(before, moved)) {
    const apart = isBalanced(before) ? withTriggerApart(description, found) : undefined;
    return apart && withTriggerFirst(apart);
  }

  const trigger = moved.charAt(0).toUpperCase() + moved.slice(1);
  const lead = before.trimEnd();
  const gap = before.slice(lead.length);
  const rest = after.trimStart();
  const restIsApart = rest === '' || after.slice(0, after.length - rest.length).includes('\n');
  const remainder = restIsApart ? asSentence(lead) + after : joined(asSentence(lead), rest);
  // A list keeps its last item as it is, and the line after it starts afresh.
  const endsInList = /\n[ \t]{0,8}[-*•] [^\n]{0,400}$/.test(trigger.slice(-410));
  const result = endsInList
    ? `${trigger}${trigger.includes('\r') ? '\r\n' : '\n'}${remainder}`
    : gap.includes('\n')
      ? asSentence(trigger) + gap + remainder
      : joined(asSentence(trigger), remainder);
  return findTrigger(result).kind === 'first' ? result : undefined;
}
