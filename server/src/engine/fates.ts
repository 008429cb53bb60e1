import { isSkillFileName } from '../syntax/skill';
import * as paths from '../files/paths';
import { PROMPT } from '../harnesses';
import type { Fate, FileKind, Hit, Run } from '../rules/rule';
import { isInstructionName } from './instruction-names';
import { isStraySkill, skillPlaceOf } from './skill-place';
import { ownerOf } from './inventory';
import type { Project } from './project';
import { isPromptFile, promptFilesFor } from './prompt-files';
import {
  emptyRecord,
  harnessIndexOf,
  indexRuns,
  promptIndexOf,
  type FileRecord,
} from './run-index';
import { catalogRunsOf, promptRunsOf, workingFoldersOf } from './runs';

/** Whether a run's findings count for the file: a preset that is not in use judges only its own. */
export function judges(run: Run, path: string): boolean {
  return run.folder === undefined || paths.isWithin(run.folder, path);
}

/** All that the runs say about a file, those that do not judge it included. */
export function recordOf(project: Project, path: string): FileRecord {
  return project.files.memo(recordOf, `${project.key}\n${path}`, () => {
    const skillFates = skillFatesOf(project, path);
    const hits = hitsOf(skillFates);
    // A skill leaves the other indexes alone, or each keystroke in AGENTS.md would redo every skill.
    const isSkill = isSkillFileName(path);
    const others = [
      isSkill ? undefined : harnessRecordOf(project, path),
      isSkill && !isPromptFile(project, path) ? undefined : promptRecordOf(project, path),
    ].filter((record) => record !== undefined);
    return {
      path,
      fates: [...skillFates, ...others.flatMap((record) => record.fates)],
      hits: [...hits, ...others.flatMap((record) => record.hits)],
      defeated: others.flatMap((record) => record.defeated),
      readers: others.flatMap((record) => record.readers),
    };
  });
}

/** What the runs that judge a file say about it. */
export function fatesOf(project: Project, path: string): FileRecord {
  const record = recordOf(project, path);
  return {
    ...record,
    fates: record.fates.filter((fate) => judges(fate, path)),
    hits: record.hits.filter((hit) => judges(hit, path)),
  };
}

export function kindOf(project: Project, path: string): FileKind {
  if (isSkillFileName(path)) return 'skill';
  const { fates, hits, readers } = recordOf(project, path);
  const harnessFates = fates.filter(({ harness }) => harness !== PROMPT);
  if (harnessFates.some(({ part }) => part.kind === 'skill')) return 'skill';
  if (harnessFates.some(({ part }) => part.kind === 'file')) return 'instructions';
  if (isInstructionName(paths.basename(path))) return 'instructions';
  if (isPromptFile(project, path)) return 'prompt';
  if (project.inventory.instructions.includes(path)) return 'instructions';
  const isIncluded = fates.some(
    ({ harness, part }) => harness === PROMPT && part.kind === 'section',
  );
  if (isIncluded || (path.endsWith('.md') && readers.some(({ harness }) => harness === PROMPT))) {
    return 'prompt';
  }
  const isRead = fates.length + hits.length + readers.length > 0;
  if (isRead || path === project.config.path) return 'config';
  return isStraySkill(project.files, path, catalogRunsOf(project)) ? 'skill' : 'other';
}

/** Frontmatter past a limit was not read, so all else that is said of it would be a guess. */
function hitsOf(skillFates: readonly Fate[]): Hit[] {
  const hits = skillFates.flatMap((fate) =>
    (fate.part.causes ?? []).map((cause) => ({ ...fate, cause })),
  );
  const limits = hits.filter(({ cause }) => cause.code === 'limit');
  return limits.length > 0 ? limits : hits;
}

function skillFatesOf(project: Project, path: string): Fate[] {
  const runs = catalogRunsOf(project).filter((run) => judges(run, path));
  const found = runs.flatMap(({ catalog, ...run }) =>
    catalog.entriesOf(path).map((part) => ({ ...run, part })),
  );
  if (found.length > 0 || !isSkillFileName(path)) return found;
  const { root, files, machine, harnesses } = project;
  const place = skillPlaceOf({ path, root, files, home: machine.home, harnesses }, runs);
  if (place !== 'elsewhere') return [];
  return harnesses.flatMap((harness) => {
    const run = runs.find((each) => each.harness === harness);
    const part = run?.catalog.entryIfInstalled(path);
    return run && part ? [{ harness, session: run.session, part, isAssumed: true }] : [];
  });
}

/** An ignored file is in no run of the project's, yet is judged when someone names or opens it. */
function harnessRecordOf(project: Project, path: string): FileRecord {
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

function promptRecordOf(project: Project, path: string): FileRecord | undefined {
  const identity = project.files.identity(path);
  return (
    promptIndexOf(project).get(identity) ??
    indexRuns(project.files, promptRunsOf(project, promptFilesFor(project, path))).get(identity)
  );
}
