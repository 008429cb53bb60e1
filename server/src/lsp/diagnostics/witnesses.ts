// In a monorepo an edit of AGENTS.md changes what is sent from every folder. A keystroke is answered
// from the few that had something to say of the file, and the rest are asked in the next pause.
import {
  baseAssemblyOf,
  harnessRecordOf,
  harnessRunsOf,
  workingFoldersOf,
  type Project,
} from '../../engine';
import type { Steps } from '../../features/preview';
import { distinctBy, groupBy, sum } from '../../lists';
import { partsOf } from '../../model/assembly';
import type { Fate } from '../../model/run';

/** So many folders can all be asked at each keystroke. */
const FEW_FOLDERS = 20;

/** Nothing where all folders are to be asked. */
export function* witnessesOf(project: Project, path: string): Steps<string[] | undefined> {
  try {
    if (workingFoldersOf(project).length <= FEW_FOLDERS) return undefined;
    for (const { harness, session } of harnessRunsOf(project)) {
      baseAssemblyOf(harness, session);
      yield;
    }
    const { fates, hits, readers } = harnessRecordOf(project, path);
    const runs = [
      ...distinctBy([...fates, ...readers], ({ harness }) => harness),
      ...groupBy(fates, ({ harness }) => harness).map(longestOf),
      ...distinctBy(hits, ({ harness, cause }) => [harness.id, cause.code, cause.at.start].join()),
    ];
    const folders = [...new Set(runs.map(({ session }) => session.cwd))];
    return folders.length > 0 ? folders.slice(0, FEW_FOLDERS) : undefined;
  } catch {
    // The file's own finding names the failure.
    return undefined;
  }
}

/** The run that a growing file pushes past a budget first. */
function longestOf(fates: readonly Fate[]): Fate {
  return fates
    .map((fate) => {
      const parts = fate.assembly ? partsOf(fate.assembly) : [];
      return { fate, length: sum(parts.map(({ text }) => text.length)) };
    })
    .reduce((longest, each) => (each.length > longest.length ? each : longest)).fate;
}
