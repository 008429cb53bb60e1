import type { Files } from '../../files/files';
import { query } from '../../files/query';
import { partsOf } from '../../model/assembly';
import type { Cause } from '../../model/cause';
import type { Kind } from '../../model/kinds';
import type { Fate, Loss, Run } from '../../model/run';
import type { Project } from '../project/project';
import { baseAssemblyOf, foundAtStart } from './assemble';
import { harnessRunsOf } from './runs';

/** All that the runs say about one file. */
export interface Readings {
  /** The path by which it was first reached. */
  readonly path: string;
  /** As the first source that holds it says. */
  kind?: Kind;
  readonly fates: Fate[];
  readonly losses: Loss[];
  /** Parts that lose to a part of this file. */
  readonly defeated: Fate[];
  /** The runs that read it as config, or as an include. */
  readonly readers: Run[];
}

/** By `files.identity`, so a file is one file however it is linked. */
export type RunIndex = ReadonlyMap<string, Readings>;

export function noReadings(path: string): Readings {
  return { path, fates: [], losses: [], defeated: [], readers: [] };
}

export function indexRuns(files: Files, runs: readonly Run[]): RunIndex {
  const index = new Map<string, Readings>();
  const readingsAt = (path: string): Readings => {
    const identity = files.identity(path);
    let readings = index.get(identity);
    if (!readings) index.set(identity, (readings = noReadings(path)));
    return readings;
  };
  for (const run of runs) {
    const assembly = baseAssemblyOf(run.harness, run.session);
    const addLoss = (cause: Cause): unknown =>
      readingsAt(cause.at.path).losses.push({ ...run, cause });
    for (const part of partsOf(assembly)) {
      const fate = { ...run, part, assembly };
      if (part.source) readingsAt(part.source.path).fates.push(fate);
      if (part.overriddenBy) readingsAt(part.overriddenBy.at.path).defeated.push(fate);
      part.causes?.forEach(addLoss);
      if (part.kind !== 'file') continue;
      for (const path of new Set(part.text.spans.map(({ source }) => source.path))) {
        if (path !== part.source?.path) readingsAt(path).fates.push({ ...fate, isInlined: true });
      }
    }
    for (const { source, path } of assembly.channels.length > 0
      ? foundAtStart(run.harness, run.session)
      : []) {
      const readings = index.get(files.identity(path));
      if (readings?.fates.length) readings.kind ??= source.kind;
    }
    assembly.causes?.forEach(addLoss);
    for (const path of assembly.configFiles ?? []) readingsAt(path).readers.push(run);
  }
  return index;
}

export const harnessIndexOf = query((project: Project): RunIndex =>
  indexRuns(project.files, harnessRunsOf(project)),
);
