import { distance } from 'fastest-levenshtein';

const LONGEST_NAME = 128;

/** The candidate that `typed` is most likely a slip for, if one is close enough and none as close. */
export function nearest(
  typed: string,
  candidates: Iterable<string>,
  mostEdits?: number,
): string | undefined {
  const all = allNearest(typed, candidates, mostEdits);
  return all.length === 1 ? all[0] : all.find((each) => each === typed);
}

/** All that are equally close, if that is close enough. */
export function allNearest(
  typed: string,
  candidates: Iterable<string>,
  mostEdits = Math.max(2, Math.floor(typed.length / 3)),
): string[] {
  if (typed.length > LONGEST_NAME) return [];
  const lower = typed.toLowerCase();
  const best = new Set<string>();
  // With nothing of it kept, any short name would do for any other.
  let fewest = Math.min(mostEdits, Math.max(0, typed.length - 1));
  for (const candidate of candidates) {
    if (Math.abs(candidate.length - typed.length) > fewest) continue;
    const edits = distance(lower, candidate.toLowerCase());
    if (edits > fewest) continue;
    if (edits < fewest) best.clear();
    best.add(candidate);
    fewest = edits;
  }
  return [...best];
}

/** The names that `typed` is a slip for, or else the start of, as `deploy` is of `deploy:prod`. */
export function slipsOrLonger(typed: string, names: Iterable<string>): string[] {
  const all = [...names];
  const longer = all.filter((each) => each.startsWith(`${typed}:`) || each.startsWith(`${typed}-`));
  const slips = allNearest(typed, all);
  // A shorter ending is no sign that it is the one that was meant.
  const isStart = slips.every((each) => longer.includes(each));
  return isStart ? longer : slips;
}
