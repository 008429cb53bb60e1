// Finds descriptions that say the same, in time near linear in their number.

const FILLER = new Set(
  `a an and any are as at be by can for from has have how if in into is it its of on or should skill that the their
  this to use used user users using want wants ask asks when whenever with you your also need needs help helps`.split(
    /\s+/,
  ),
);
const RUN = /[\u4e00-\u9fff]+|[a-z\d\u00c0-\u1fff][\w+#\u00c0-\u1fff]*/g;
const PLURAL = /(?<=[a-z]{2}[^su])s$/;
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

/** Pairs of Chinese characters that overlap, joined again. */
function asPhrases(words: readonly string[]): string[] {
  return words
    .join(' ')
    .replace(/([\u4e00-\u9fff]) \1/g, '$1')
    .split(' ');
}

/**
 * For each, the earlier one that a model could not tell it from, or `crowded` where too many are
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
      if (standsApart(each) || standsApart(other)) continue;
      twins.set(each, { other, shared: asPhrases(shared) });
      break;
    }
    for (const { holders } of rarest) if (holders.length < MOST_HOLDERS) holders.push(index);
  });
  return twins;
}
