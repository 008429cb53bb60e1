import { distance } from 'fastest-levenshtein';

const LONGEST_NAME = 128;

/** The candidate that `typed` is most likely a slip for, if any is close enough. */
export function nearest(
  typed: string,
  candidates: Iterable<string>,
  mostEdits = Math.max(2, Math.floor(typed.length / 3)),
): string | undefined {
  if (typed.length > LONGEST_NAME) return undefined;
  const lower = typed.toLowerCase();
  let best: string | undefined;
  // With nothing of it kept, any short name would do for any other.
  let fewest = Math.min(mostEdits + 1, Math.max(1, typed.length));
  for (const candidate of candidates) {
    if (Math.abs(candidate.length - typed.length) >= fewest) continue;
    const edits = distance(lower, candidate.toLowerCase());
    if (edits < fewest) [best, fewest] = [candidate, edits];
  }
  return best;
}
