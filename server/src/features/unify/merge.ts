// Puts the passages of one text into another, each at the place that its neighbours give it.
import { cached } from '../../cached';
import { keysOf, reachOf, statementsIn, withoutKnown, type Passage } from './passages';

/** The share of their words that two wordings of one passage have in common. */
const LEAST_LIKENESS = 0.6;

export interface Merged {
  readonly passages: readonly Passage[];
  /** Two wordings of one passage: the one that was there, and the one that is added. */
  readonly variants: readonly (readonly [Passage, Passage])[];
}

export function merge(base: readonly Passage[], other: readonly Passage[]): Merged {
  const known = keysOf(base);
  const theirs = keysOf(other);
  const needed = new Set(withoutKnown(other, known));
  const passages = [...base];
  const variants: [Passage, Passage][] = [];
  const unmatched = new Set(statementsIn(base).filter(({ key }) => !theirs.has(key)));
  const unpaired = new Set(unmatched);
  /** Where the next one goes. */
  let at = isMostlyIn(other, known) ? 0 : passages.length;
  /** The end, in `other`, of a section that the base lacks. It stays in one piece. */
  let pieceEnd = 0;
  const placeOf = ({ key }: Passage): number => {
    const ahead = passages.findIndex((each, index) => index >= at && each.key === key);
    return ahead < 0 ? passages.findIndex((each) => each.key === key) : ahead;
  };
  const skip = (goesOn: (next: Passage) => boolean): void => {
    for (let next; (next = passages[at]) && goesOn(next);) at++;
  };
  other.forEach((passage, index) => {
    const { level, key, isLeadIn } = passage;
    const isInPiece = index < pieceEnd;
    /** The one passage that the base has at this place instead. */
    let replaced: Passage | undefined;
    if (known.has(key) && (!needed.has(passage) || (isLeadIn && !isInPiece))) {
      if (!isInPiece) at = placeOf(passage) + 1;
      return;
    }
    if (!isInPiece && level) {
      const section = other.slice(index + 1, reachOf(other, index));
      const anchor = isMostlyIn(section, known) && section.find((each) => known.has(each.key));
      if (anchor) at = placeOf(anchor);
      else {
        skip((next) => (next.level ?? Infinity) > level);
        pieceEnd = index + 1 + section.length;
      }
    } else if (!isInPiece && passages[at - 1] !== other[index - 1]) {
      const from = at;
      skip((next) => unmatched.has(next) && (!isItem(passage) || isItem(next)));
      const next = other[index + 1];
      if (at === from + 1 && from > 0 && (!next || known.has(next.key))) replaced = passages[from];
    }
    const variant = isLeadIn
      ? undefined
      : ([...unpaired].find((each) => isLike(each, passage)) ?? replaced);
    if (variant && unpaired.delete(variant)) variants.push([variant, passage]);
    // It goes beside its other wording, where that is in the same section.
    const beside = variant && !isInPiece ? passages.indexOf(variant) + 1 : 0;
    if (beside > at && !passages.slice(at, beside).some(({ level }) => level)) at = beside;
    passages.splice(at++, 0, passage);
  });
  return { passages: passages.map((each, index) => spaced(each, passages[index - 1])), variants };
}

/** Whether at least half of what it says is known. */
export function isMostlyIn(passages: readonly Passage[], known: ReadonlySet<string>): boolean {
  const said = statementsIn(passages);
  return said.length > 0 && 2 * said.filter(({ key }) => known.has(key)).length >= said.length;
}

const wordsOf = cached(
  ({ key }: Passage) => new Set(key.toLowerCase().match(/\p{Script=Han}|[\p{L}\p{N}]+/gu)),
);

/** What makes it an item of a list, a row of a table or a block of code. */
const signOf = cached(({ text }: Passage) =>
  /^\s*([-*+|]|\d|```)/.exec(text)?.[1]?.replace(/\d/, '1'),
);

function isItem(passage: Passage): boolean {
  return /^[^`]/.test(signOf(passage) ?? '');
}

function isLike(a: Passage, b: Passage): boolean {
  if (signOf(a) !== signOf(b)) return false;
  const [ours, theirs] = [wordsOf(a), wordsOf(b)];
  const shared = [...ours].filter((word) => theirs.has(word)).length;
  return shared > 0 && 2 * shared >= LEAST_LIKENESS * (ours.size + theirs.size);
}

/** A line that gets a new neighbour must not become a part of it. */
function spaced(passage: Passage, before: Passage | undefined): Passage {
  if (!before || before.end + passage.gap.length === passage.start) return passage;
  const isSameList = isItem(passage) && isItem(before) && !passage.isLeadIn;
  return { ...passage, gap: isSameList ? '\n' : '\n\n' };
}
