// What the harnesses' patterns say about a path, before any harness is asked.
import picomatch from 'picomatch';
import * as paths from '../files/paths';
import { HARNESSES } from '../harnesses';
import type { Harness } from '../model/harness';
import type { Kind } from '../model/kinds';
import type { Session } from '../model/session';

const NAMES = new Set(HARNESSES.flatMap(({ patterns }) => patterns.instructions ?? []));

/** By each name's lower case. */
export const USUAL_NAMES = new Map(
  [...NAMES].filter((name) => /^[A-Z]/.test(name)).map((name) => [name.toLowerCase(), name]),
).set('agent.md', 'AGENTS.md');

/** The folders, such as `.claude`, that hold a harness's files in a project. */
export const PROJECT_FOLDERS = new Set(HARNESSES.flatMap(projectFoldersOf));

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
      const globs = (harness.patterns[kind] ?? []).map((glob) => `**/${glob}`);
      const matches = session.files.memo(unmodelledKindOf, globs.join('\n'), () =>
        picomatch(globs, { dot: true }),
      );
      return spellings.some((spelling) => matches(spelling));
    });
}
