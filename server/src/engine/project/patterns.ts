// What the harnesses' patterns say about a path, before any harness is asked.
import { expand } from 'brace-expansion';
import picomatch from 'picomatch';
import { cached } from '../../cached';
import * as paths from '../../files/paths';
import { HARNESSES } from '../../harnesses';
import { OTHER_TOOLS, type OtherTool } from '../../harnesses/others';
import type { Harness } from '../../model/harness';
import type { Kind } from '../../model/kinds';
import type { Session } from '../../model/session';

const NAMES = new Set(HARNESSES.flatMap(({ patterns }) => patterns.instructions ?? []));

/** By each name's lower case. */
export const USUAL_NAMES = new Map(
  [...NAMES].filter((name) => /^[A-Z]/.test(name)).map((name) => [name.toLowerCase(), name]),
).set('agent.md', 'AGENTS.md');

/** Names that several harnesses read, and that show none of them to be in use. */
export const SHARED_NAMES = ['AGENTS.md', '.agents'];

export function harnessesMarkedBy(name: string): Harness[] {
  return HARNESSES.filter((harness) => harness.isMarkedBy(new Set([name])));
}

function isMark(name: string): boolean {
  return harnessesMarkedBy(name).length > 0;
}

/** The folders, such as `.claude`, that hold a harness's files in a project. */
export const PROJECT_FOLDERS = new Set(HARNESSES.flatMap(projectFoldersOf).filter(isMark));

/** The folders, such as `.github`, of which only some entries are a harness's. */
export const MIXED_FOLDERS = new Set(
  HARNESSES.flatMap(projectFoldersOf).filter((name) => !isMark(name)),
);

/** From the folder of a plugin or a marketplace. */
export function manifestsOf({ patterns }: Harness): string[] {
  return (patterns.manifest ?? []).flatMap((glob) => expand(glob));
}

export const MANIFESTS = HARNESSES.flatMap(manifestsOf);

/** The index of the first segment that is a harness's folder, or -1. */
export function harnessFolderIn(segments: readonly string[]): number {
  return segments.findIndex(
    (segment, index) =>
      PROJECT_FOLDERS.has(segment) ||
      (MIXED_FOLDERS.has(segment) && isMark(`${segment}/${segments[index + 1]}`)),
  );
}

/** The program that Preamble does not model, and whose file this is. */
export function otherToolOf(path: string): OtherTool | undefined {
  const spelling = `${path.replaceAll('\\', '/')}/`;
  return OTHER_TOOLS.find(({ places }) => places.some((place) => spelling.includes(`/${place}/`)));
}

function projectFoldersOf({ patterns }: Harness): string[] {
  return (patterns.skill ?? []).flatMap((glob) => /^\.[^/]+/.exec(glob)?.[0] ?? []);
}

/** `AGENTS.md` for `agents.md` or `AGENT.md`, and for itself. */
export function usualNameFor(name: string): string | undefined {
  return USUAL_NAMES.get(name.toLowerCase());
}

/** Whether some harness reads a file of this name, spelt as most of them want it. */
export function isInstructionName(name: string): boolean {
  return NAMES.has(name) && (usualNameFor(name) ?? name) === name;
}

const matcherOf = cached((globs: readonly string[]) =>
  picomatch(
    globs.map((glob) => `**/${glob}`),
    { dot: true },
  ),
);

/** The kind of a file that the harness is known to read, where Preamble does not know how. */
export function unmodelledKindOf(
  harness: Harness,
  session: Session,
  path: string,
): Kind | undefined {
  const home = harness.homeOf(session);
  const [folder] = projectFoldersOf(harness);
  const asInProject =
    folder && paths.isWithin(home, path) && `${folder}/${paths.relativePosix(home, path)}`;
  const spellings = [path.replaceAll('\\', '/').replace(/^\//, ''), asInProject || []].flat();
  return (Object.keys(harness.patterns) as Kind[])
    .filter((kind) => !session.release.evidence[kind])
    .find((kind) => {
      const matches = matcherOf(harness.patterns[kind] ?? []);
      return spellings.some((spelling) => matches(spelling));
    });
}
