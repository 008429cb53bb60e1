import { findCue, findTrigger, HAN, type Trigger } from './find';
import { sentencesOf } from './sentences';

/** A sentence that leans on the one before it. */
const FOLLOW_UP =
  /^(?:also|even|or|and|otherwise|especially|including|e\.g|examples?|for example|such as|this (?:includes|means)|that includes)\b|^(?:也|亦|即使|即便|哪怕|或者?|尤其|例如|比如|否[则則]|同[样樣])/i;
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

function isBalanced(text: string): boolean {
  return (
    text.split(/[(（“「]/).length === text.split(/[)）”」]/).length &&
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
  if (!canMove(before, moved)) return undefined;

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
