// Whether one variable's name is a slip for another. Nothing says that either is wrong, so this
// is far stricter than `nearest`: `item1` and `item2`, or `min_size` and `max_size`, are two names.
import { distance } from 'fastest-levenshtein';

const SHORTEST_WORD = 4;
const LONG_WORD = 8;
const LONGEST_NAME = 128;

/** `isEstablished` tells the names that are surely right. Larger slips count only for those. */
export function slipsFor(
  typed: string,
  names: Iterable<string>,
  isEstablished: (name: string) => boolean = () => true,
): string[] {
  if (typed.length > LONGEST_NAME) return [];
  const words = wordsOf(typed);
  const near = [...names].filter((name) => {
    if (name === typed || Math.abs(name.length - typed.length) > 3) return false;
    const others = wordsOf(name);
    if (others.join('') === words.join('')) return true;
    const pairs = words.map((word, index) => [word, others[index] ?? ''] as const);
    const [pair, second] = pairs.filter(([word, other]) => word !== other);
    return (
      others.length === words.length && !!pair && !second && isSlip(...pair, isEstablished(name))
    );
  });
  return near.some(isEstablished) ? near.filter(isEstablished) : near;
}

function wordsOf(name: string): string[] {
  return name.split(/[_.-]+|(?<=[a-z])(?=[A-Z])/).map((word) => word.toLowerCase());
}

function isSlip(typed: string, word: string, isEstablished: boolean): boolean {
  const length = Math.max(typed.length, word.length);
  if (length < SHORTEST_WORD || typed.replace(/\D/g, '') !== word.replace(/\D/g, '')) return false;
  const edits = distance(typed, word);
  if (edits === 2 && [...typed].sort().join('') === [...word].sort().join('')) return true;
  const isPlural = typed === `${word}s` || word === `${typed}s`;
  if (edits === 1 && !isPlural && (typed.length !== word.length || length >= LONG_WORD))
    return true;
  return isEstablished && typed[0] === word[0] && edits <= (length >= LONG_WORD ? 2 : 1);
}
