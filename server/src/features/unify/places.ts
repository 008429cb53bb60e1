// Where harnesses read each kind of file, from their patterns. The assembly decides which of these work.
import { expand } from 'brace-expansion';
import { HARNESSES } from '../../harnesses';
import type { Harness } from '../../model/harness';

/** A folder of rules or skills, from a working folder. */
export interface Place {
  readonly folder: string;
  /** Of the files in it. */
  readonly ending: string;
  /** The first harness that reads it. */
  readonly owner: Harness;
}

/** The hidden folder that it keeps in a project. One that works in a place of its own has none. */
function folderOf({ patterns }: Harness): string | undefined {
  return /^\.[^/]+/.exec(patterns.skill?.[0] ?? '')?.[0];
}

/** The files of the others, such as a persona, are theirs by nature. */
export const CODING_HARNESSES = HARNESSES.filter(folderOf);

/** Those that most of these harnesses read come first, and of these, those that most others read. */
function mostReadFirst<T>(harnesses: readonly Harness[], of: (harness: Harness) => T[]): T[] {
  const all = harnesses.filter(folderOf).flatMap(of);
  const anywhere = CODING_HARNESSES.flatMap(of);
  const lead = (among: T[], a: T, b: T): number =>
    among.filter((each) => each === b).length - among.filter((each) => each === a).length;
  return [...new Set(all)].sort((a, b) => lead(all, a, b) || lead(anywhere, a, b));
}

export function instructionNames(harnesses: readonly Harness[]): string[] {
  return mostReadFirst(harnesses, ({ patterns }) => [...(patterns.instructions ?? [])]);
}

/** Some read a name of theirs in their own folder too. */
export function hiddenNames(harnesses: readonly Harness[]): string[] {
  return mostReadFirst(harnesses, (harness) =>
    (harness.patterns.instructions ?? [])
      .filter((name) => /^\w+\.md$/.test(name))
      .slice(0, 1)
      .map((name) => `${folderOf(harness)}/${name}`),
  );
}

const allPlaces = (kind: 'rule' | 'skill'): Place[] =>
  CODING_HARNESSES.flatMap((owner) =>
    (owner.patterns[kind] ?? [])
      // The last of several spellings is the current one.
      .flatMap((pattern) => expand(pattern).reverse())
      .map((pattern) => ({
        folder: pattern.replace(/\/\*.*/, ''),
        ending: pattern.replace(/.*\*/, ''),
        owner,
      })),
  );
const PLACES = { rule: allPlaces('rule'), skill: allPlaces('skill') };

export function placesOf(harnesses: readonly Harness[], kind: 'rule' | 'skill'): Place[] {
  const all = PLACES[kind];
  const folders = mostReadFirst(harnesses, (harness) => [
    ...new Set(all.filter(({ owner }) => owner === harness).map(({ folder }) => folder)),
  ]);
  return folders.flatMap((folder) => all.find((each) => each.folder === folder) ?? []);
}
