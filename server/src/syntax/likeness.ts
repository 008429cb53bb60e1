// Finds descriptions that say the same, in time near linear in their number.
import { diceCoefficient } from 'dice-coefficient';
import { addTo } from '../lists';

const FILLER = new Set(
  `a an and any are as at be by can for from has have how if in into is it its of on or should skill that the their
  this to use used user users using want wants ask asks when whenever with you your also need needs help helps`.split(
    /\s+/,
  ),
);
const LEAST_LIKENESS = 0.75;
const FEWEST_WORDS = 3;
/** Two that are alike share one of their rarest words. A word that many have tells nothing. */
const RAREST = 4;
const MOST_HOLDERS = 24;

export interface Described {
  readonly name: string;
  readonly description: string;
}

export interface Twin<T> {
  readonly other: T;
  readonly shared: readonly string[];
}

/** Chinese has no spaces, so it counts in pairs of characters. */
function wordsOf(text: string): string[] {
  const all = (
    text.toLowerCase().match(/[\u4e00-\u9fff]+|[a-z\d\u00c0-\u1fff][\w+#\u00c0-\u1fff]*/g) ?? []
  ).flatMap((run) =>
    run.charCodeAt(0) >= 0x4e00
      ? [...run.slice(1)].map((sign, index) => run.charAt(index) + sign)
      : run,
  );
  return [
    ...new Set(
      all
        .filter((word) => !FILLER.has(word))
        .map((word) => word.replace(/(?<=[a-z]{2}[^su])s$/, '')),
    ),
  ];
}

/** The words that name its subject: one of its name, a number, a proper noun, one that it repeats. */
function subjectOf({ name, description }: Described, own: readonly string[]): string[] {
  const marked = wordsOf(
    `${name} ${description.match(/(?<=[\p{Ll},] )\p{Lu}[\w+#]*|\d+/gu)?.join(' ') ?? ''}`,
  );
  const lower = description.toLowerCase();
  return own.filter((word) => marked.includes(word) || lower.split(word, 4).length > 3);
}

/** Pairs of Chinese characters that overlap, joined again. */
function asPhrases(words: readonly string[]): string[] {
  return words
    .join(' ')
    .replace(/([\u4e00-\u9fff]) \1/g, '$1')
    .split(' ');
}

/** For each, the earlier one that a model could not tell it from. Namesakes clash in another way. */
export function twinsAmong<T extends Described>(all: readonly T[]): Map<T, Twin<T>> {
  const words = all.map(({ description }) => wordsOf(description));
  const counts = new Map<string, number>();
  for (const word of words.flat()) counts.set(word, (counts.get(word) ?? 0) + 1);
  const holders = new Map<string, number[]>();
  const twins = new Map<T, Twin<T>>();
  const subjects = new Map<T, string[]>();
  const standsApart = (each: T, own: readonly string[], theirs: readonly string[]): boolean => {
    if (!subjects.has(each)) subjects.set(each, subjectOf(each, own));
    return !!subjects.get(each)?.some((word) => !theirs.includes(word));
  };
  all.forEach((each, index) => {
    const own = words[index] ?? [];
    const common = own.filter((word) => (counts.get(word) ?? 0) > 1);
    if (own.length < FEWEST_WORDS || common.length * 2 < own.length) return;
    const rarest = common
      .sort((a, b) => (counts.get(a) ?? 0) - (counts.get(b) ?? 0) || (a < b ? -1 : 1))
      .slice(0, RAREST);
    for (const earlier of new Set(
      rarest.flatMap((word) => holders.get(word)?.slice(0, MOST_HOLDERS) ?? []),
    )) {
      const [other, theirs = []] = [all[earlier], words[earlier]];
      if (!other || other.name === each.name) continue;
      if (standsApart(each, own, theirs) || standsApart(other, theirs, own)) continue;
      if (diceCoefficient(own, theirs) < LEAST_LIKENESS) continue;
      const shared = own.filter((word) => theirs.includes(word));
      twins.set(each, { other, shared: asPhrases(shared) });
      break;
    }
    for (const word of rarest) addTo(holders, word, index);
  });
  return twins;
}
