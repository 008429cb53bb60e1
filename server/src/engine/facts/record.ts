// What the runs say about one file.
import * as paths from '../../files/paths';
import { distinctBy } from '../../lists';
import type { Fate, Hit } from '../../model/run';
import { isSkillFileName } from '../../syntax/skill';
import { ownerOf } from '../project/inventory';
import { isInstructionName } from '../project/patterns';
import type { Project } from '../project/project';
import { isPromptFile, promptFilesFor, promptIndexOf } from '../runs/prompt-files';
import { emptyRecord, harnessIndexOf, indexRuns, type FileRecord } from '../runs/run-index';
import { catalogRunsFor, judges, runsOfPrompts, workingFoldersOf } from '../runs/runs';
import { runsListing } from '../runs/listings';
import { skillPlaceOf } from '../place/skill-place';

/** All that the runs say about a file, those that do not judge it included. */
export function recordOf(project: Project, path: string): FileRecord {
  return project.files.memo(recordOf, `${project.key}\n${path}`, () => {
    const listed = listedRecordOf(project, path);
    const others = [harnessRecordOf(project, path), promptRecordOf(project, path)];
    if (others.every(isEmpty)) return listed;
    const records = [listed, ...others];
    return {
      path,
      kind: records.find(({ kind }) => kind)?.kind,
      fates: records.flatMap(({ fates }) => fates),
      hits: records.flatMap(({ hits }) => hits),
      defeated: records.flatMap(({ defeated }) => defeated),
      readers: records.flatMap(({ readers }) => readers),
    };
  });
}

function isEmpty({ kind, fates, hits, defeated, readers }: FileRecord): boolean {
  return !kind && fates.length + hits.length + defeated.length + readers.length === 0;
}

/** What the runs that judge a file say about it. */
export function fatesOf(project: Project, path: string): FileRecord {
  const record = recordOf(project, path);
  if (![...record.fates, ...record.hits].some(({ folder }) => folder)) return record;
  return {
    ...record,
    fates: record.fates.filter((fate) => judges(fate, path)),
    hits: record.hits.filter((hit) => judges(hit, path)),
  };
}

/** What the catalogs say. */
function listedRecordOf(project: Project, path: string): FileRecord {
  const listed = runsListing(project, path).flatMap((run) =>
    run.catalog.entriesOf(path).map((found) => ({ run, found })),
  );
  const runs = listed.length === 0 && isSkillFileName(path) ? catalogRunsFor(project, path) : [];
  const isPublished = runs.length > 0 && skillPlaceOf(project, path, runs) === 'elsewhere';
  const entries = isPublished
    ? distinctBy(runs, ({ harness }) => harness).flatMap((run) => {
        const found = run.catalog.entryIfInstalled(path);
        return found ? { run: { ...run, folder: undefined }, found } : [];
      })
    : listed;
  const fates = entries.map(({ run: { harness, session, folder }, found: { part } }): Fate => ({
    harness,
    session,
    folder,
    part,
    isAssumed: isPublished || undefined,
  }));
  const hits = fates.flatMap(({ harness, session, folder, part }) =>
    (part.causes ?? []).map((cause): Hit => ({ harness, session, folder, cause })),
  );
  // Frontmatter past a limit was not read, so all else that is said of it would be a guess.
  const limits = hits.filter(({ cause }) => cause.code === 'limit');
  const kind = entries[0]?.found.source.kind;
  return { path, kind, fates, hits: limits.length > 0 ? limits : hits, defeated: [], readers: [] };
}

/** What the harnesses say beside their catalogs. An ignored file is judged once someone names or opens it. */
export function harnessRecordOf(project: Project, path: string): FileRecord {
  // A skill leaves this index alone, or each keystroke in AGENTS.md would redo every skill.
  if (isSkillFileName(path)) return emptyRecord(path);
  const { files, root } = project;
  const identity = files.identity(path);
  const record = harnessIndexOf(project).get(identity);
  if (record || !isInstructionName(paths.basename(path))) return record ?? emptyRecord(path);
  const cwd = ownerOf(root, paths.dirname(path));
  const isUntried = paths.isWithin(root, cwd) && !workingFoldersOf(project).includes(cwd);
  if (!isUntried || project.harnessesAtHome(path).length > 0) return emptyRecord(path);
  const runs = project.harnesses.map((harness) => ({
    harness,
    session: project.session(harness, { cwd }),
  }));
  return indexRuns(files, runs).get(identity) ?? emptyRecord(path);
}

/** What the prompts say that render the file, each in each of its scopes. */
export function promptRecordOf(project: Project, path: string): FileRecord {
  if (isSkillFileName(path) && !isPromptFile(project, path)) return emptyRecord(path);
  const { files } = project;
  const identity = files.identity(path);
  return files.memo(
    promptRecordOf,
    `${project.key}\n${path}`,
    () =>
      promptIndexOf(project).get(identity) ??
      indexRuns(files, runsOfPrompts(project, promptFilesFor(project, path))).get(identity) ??
      emptyRecord(path),
  );
}
