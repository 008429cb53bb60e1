import type { Range } from '../../files/source-file';
import { msg } from '../../i18n';
import { framingPart, isSent, type Part } from '../../model/assembly';
import { MappedText } from '../../model/mapped-text';
import { budgetCause, largestFirst, type Loss } from './budgets';

/** A part's text with what is sent around it. */
export function wireTextOf({ prefix = '', text, suffix = '' }: Part): string {
  return prefix + text.text + suffix;
}

/** Takes the sent parts as one text, and puts the marker in place of `middle`. */
export function cutMiddle(
  parts: readonly Part[],
  middle: Range,
  marker: string,
  loss: Loss,
): Part[] {
  const sent = parts.filter(isSent);
  let offset = 0;
  const split = (piece: MappedText): Split => {
    const [start, end] = [middle.start - offset, middle.end - offset];
    offset += piece.length;
    const before = piece.slice(0, Math.max(0, start));
    const hasMarker = start >= 0 && start < piece.length;
    const kept = MappedText.join([before, hasMarker ? marker : '', piece.slice(Math.max(0, end))]);
    return { kept, at: before.length, lost: piece.slice(before.length, Math.max(0, end)) };
  };
  return parts.flatMap((part) => {
    if (!isSent(part)) return part;
    const prefix = split(new MappedText(part.prefix ?? '')).kept.text;
    const text = split(part.text);
    const suffix = split(new MappedText(part.suffix ?? '')).kept.text;
    const related = [
      ...largestFirst(sent.filter((other) => other !== part)),
      ...(loss.related ?? []),
    ];
    const after = afterCut(part, text, { ...loss, related });
    if (isSent(after)) return { ...after, prefix, suffix };
    const rest = prefix + text.kept.text + suffix;
    return rest ? [after, framingPart('truncation marker', rest)] : after;
  });
}

interface Split {
  readonly kept: MappedText;
  readonly lost: MappedText;
  readonly at: number;
}

function afterCut(part: Part, { kept, lost, at }: Split, loss: Loss): Part {
  if (lost.spans.length === 0) return { ...part, text: kept };
  // A file that was cut alone may be cut again with the others, and the two losses then meet.
  const earlier = part.cut ?? { at, text: MappedText.EMPTY };
  const into = Math.max(0, earlier.at - at);
  const all = MappedText.join([lost.slice(0, into), earlier.text, lost.slice(into)]);
  const place = all.locate();
  const others = (part.causes ?? []).filter(({ code }) => code !== 'budget');
  const causes = [
    ...(place ? [budgetCause(place, msg('leave this text out'), loss)] : []),
    ...others,
  ];
  if (kept.spans.length === 0) return { ...part, status: 'omitted', cut: undefined, causes };
  return { ...part, status: 'truncated', text: kept, cut: { at, text: all }, causes };
}
