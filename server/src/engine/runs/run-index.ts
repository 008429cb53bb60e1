import type { Files } from '../../files/files';
import { query } from '../../files/query';
import { partsOf } from '../../model/assembly';
import type { Cause } from '../../model/cause';
import type { Kind } from '../../model/kinds';
import type { Fate, Hit, Run } from '../../model/run';
import type { Project } from '../project/project';
import { baseAssemblyOf, foundAtStart } from './assemble';
import { harnessRunsOf } from './runs';

/** All that the runs say about one file. */
export interface FileRecord {
  /** The path by which it was first reached. */
  readonly path: string;
  /** As the first source that holds it says. */
  kind?: Kind;
  readonly fates: Fate[];
  readonly hits: Hit[];
  /** Parts that lose to a part of this file. */
  readonly defeated: Fate[];
  /** The runs that read it as config, or as an include. */
  readonly readers: Run[];
}

/** By `files.identity`, so a file is one file however it is linked. */
export type RunIndex = ReadonlyMap<string, FileRecord>;

export function emptyRecord(path: string): FileRecord {
  return { path, fates: [], hits: [], defeated: [], readers: [] };
}

export function indexRuns(files: Files, runs: readonly Run[]): RunIndex {
  const index = new Map<string, FileRecord>();
  const recordOf = (path: string): FileRecord => {
    const identity = files.identity(path);
    let record = index.get(identity);
    if (!record) index.set(identity, (record = emptyRecord(path)));
    return record;
  };
  for (const run of runs) {
    const assembly = baseAssemblyOf(run.harness, run.session);
    const addHit = (cause: Cause): unknown => recordOf(cause.at.path).hits.push({ ...run, cause });
    for (const part of partsOf(assembly)) {
      const fate = { ...run, part, assembly };
      if (part.source) recordOf(part.source.path).fates.push(fate);
      if (part.overriddenBy) recordOf(part.overriddenBy.at.path).defeated.push(fate);
      part.causes?.forEach(addHit);
      if (part.kind !== 'file') continue;
      for (const path of new Set(part.text.spans.map(({ source }) => source.path))) {
        if (path !== part.source?.path) recordOf(path).fates.push({ ...fate, isInlined: true });
      }
    }
    for (const { source, path } of assembly.channels.length > 0
      ? foundAtStart(run.harness, run.session)
      : []) {
      const record = index.get(files.identity(path));
      if (record?.fates.length) record.kind ??= source.kind;
    }
    assembly.causes?.forEach(addHit);
    for (const path of assembly.configFiles ?? []) recordOf(path).readers.push(run);
  }
  return index;
}

export const harnessIndexOf = query((project: Project): RunIndex =>
  indexRuns(project.files, harnessRunsOf(project)),
);
