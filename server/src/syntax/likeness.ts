// Finds descriptions that say the same, in time near linear in their number.

const FILLER = new Set(
  `a an and any are as at be by can for from has have how if in into is it its of on or should skill that the their
  this to use used user users using want wants ask asks when whenever with you your also need needs help helps`.split(
    /\s+/,
  ),
);
const RUN = /[\u4e00-\u9fff]+|[a-z\d\u00c0-\u1fff][\w+#\u00c0-\u1fff]*/g;
const PLURAL = /(?<=[a-z]{2}[^su])s$/;
const NAME = /[a-z\d]+(?:[-_][a-z\d]+)*/gi;
const BEFORE_NAME = /(?:[`'"“/$→]|\w:|\b(?:use|see|try|prefer|load)(?: the)? |[用见] ?)$/i;
const AFTER_NAME = /^ ?(?:skill|instead|技能)/i;
const LEAST_LIKENESS = 0.75;
const FEWEST_WORDS = 3;
/** Two that are alike share one of their rarest words. A word that many have tells nothing. */
const RAREST = 4;
const MOST_HOLDERS = 24;

export interface Described {
  readonly name: string;
  readonly description: string;
}

interface Word {
  readonly text: string;
  count: number;
  /** The first descriptions that have it among their rarest. */
  readonly holders: number[];
}

export interface Twin<T> {
  readonly other: T;
  readonly shared: readonly string[];
}

/** Chinese has no spaces, so it counts in pairs of characters. */
function wordsOf(text: string): string[] {
  const words = new Set<string>();
  for (const run of text.toLowerCase().match(RUN) ?? []) {
    if (run.charCodeAt(0) >= 0x4e00) {
      for (let end = 2; end <= run.length; end++) words.add(run.slice(end - 2, end));
    } else if (!FILLER.has(run)) words.add(run.endsWith('s') ? run.replace(PLURAL, '') : run);
  }
  return [...words];
}

/** The words that name its subject: one of its name, a number, a proper noun, one that it repeats. */
function subjectOf({ name, description }: Described): string[] {
  const marked = wordsOf(
    `${name} ${description.match(/(?<=[\p{Ll},] )\p{Lu}[\w+#]*|\d+/gu)?.join(' ') ?? ''}`,
  );
  const lower = description.toLowerCase();
  return wordsOf(description).filter(
    (word) => marked.includes(word) || lower.split(word, 4).length > 3,
  );
}

/** A name of one plain word may be there as a word, so it counts only where it is marked as a name. */
function refersTo({ description }: Described, { name }: Described): boolean {
  return [...description.matchAll(NAME)].some(
    ({ 0: word, index }) =>
      word.toLowerCase() === name.toLowerCase() &&
      (/[-_]/.test(word) ||
        BEFORE_NAME.test(description.slice(Math.max(0, index - 12), index)) ||
        AFTER_NAME.test(description.slice(index + word.length))),
  );
}

/** One description that was copied whole names both skills, and tells them apart no better. */
function referToEachOther(one: Described, other: Described): boolean {
  return one.description !== other.description && refersTo(one, other) && refersTo(other, one);
}

/** Pairs of Chinese characters that overlap, joined again. */
function asPhrases(words: readonly string[]): string[] {
  return words
    .join(' ')
    .replace(/([\u4e00-\u9fff]) \1/g, '$1')
    .split(' ');
}

/**
 * For each, one that a model could not tell it from, or `crowded` where too many are
 * similar to compare it with them all. Namesakes clash in another way.
 */
export function twinsAmong<T extends Described>(all: readonly T[]): Map<T, Twin<T> | 'crowded'> {
  const known = new Map<string, Word>();
  const words = all.map(({ description }) =>
    wordsOf(description).map((text) => {
      const word = known.get(text) ?? { text, count: 0, holders: [] };
      if (word.count++ === 0) known.set(text, word);
      return word;
    }),
  );
  const twins = new Map<T, Twin<T> | 'crowded'>();
  const isPaired = (one: T): boolean => typeof twins.get(one) === 'object';
  all.forEach((each, index) => {
    const own = new Set(words[index]);
    const common = [...own].filter(({ count }) => count > 1);
    if (own.size < FEWEST_WORDS || common.length * 2 < own.size) return;
    const rarest = common
      .sort((a, b) => a.count - b.count || (a.text < b.text ? -1 : 1))
      .slice(0, RAREST);
    if (rarest.every(({ holders }) => holders.length === MOST_HOLDERS)) twins.set(each, 'crowded');
    for (const earlier of new Set(rarest.flatMap(({ holders }) => holders))) {
      const [other, theirs = []] = [all[earlier], words[earlier]];
      const likeness =
        (2 * theirs.filter((word) => own.has(word)).length) / (own.size + theirs.length);
      if (!other || other.name === each.name || likeness < LEAST_LIKENESS) continue;
      const shared = [...own].filter((word) => theirs.includes(word)).map(({ text }) => text);
      const standsApart = (one: T): boolean =>
        subjectOf(one).some((word) => !shared.includes(word));
      if (standsApart(each) || standsApart(other) || referToEachOther(each, other)) continue;
      const phrases = asPhrases(shared);
      if (!isPaired(each)) twins.set(each, { other, shared: phrases });
      if (!isPaired(other)) twins.set(other, { other: each, shared: phrases });
    }
    for (const { holders } of rarest) if (holders.length < MOST_HOLDERS) holders.push(index);
  });
  return twins;
}
