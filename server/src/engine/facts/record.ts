// The one record of a file: what it is, where it stands and what becomes of it.

import * as paths from '../../files/paths';
import { query } from '../../files/query';
import { distinctBy, type Group } from '../../lists';
import type { Install } from '../../model/mount';
import type { Fate, Loss, Run } from '../../model/run';
import type { Found } from '../../model/source';
import { isSkillFileName } from '../../syntax/skill';
import { classify } from '../place/classify';
import type { Place } from '../place/place';
import { asCollection } from '../project/installs';
import { ownerOf } from '../project/inventory';
import { isInstructionName } from '../project/patterns';
import { Project } from '../project/project';
import { runsListing } from '../runs/listings';
import { isPromptFile, promptFilesFor, promptIndexOf } from '../runs/prompt-files';
import { readFrom } from '../runs/read-source';
import { harnessIndexOf, indexRuns, noReadings, type Readings } from '../runs/readings';
import { catalogRunsFor, judges, runsOfPrompts, workingFoldersOf } from '../runs/runs';
import { misplacementsOf } from './misplaced';

export interface FileRecord extends Place {
  /** In the runs that judge it. */
  readonly fates: readonly Fate[];
  /** Also in the presets that are not in use. */
  readonly allFates: readonly Fate[];
  /** Its faults, as the runs that judge it meet them. */
  readonly losses: readonly Loss[];
  /** Why it is absent, where that is its name or its place. */
  readonly misplacements: readonly Loss[];
  /** Parts that lose to a part of this file. */
  readonly defeated: readonly Fate[];
  /** The runs that read it as config, or as an include. */
  readonly readers: readonly Run[];
}

export const recordOf = query((project: Project, path: string): FileRecord => {
  const isNamedSkill = isSkillFileName(path);
  const listed = runsListing(project, path).flatMap((run) =>
    run.catalog.entriesOf(path).map((found) => ({ run, found })),
  );
  const others = [
    // A skill leaves the other runs alone, or each keystroke in AGENTS.md would redo every skill.
    isNamedSkill ? undefined : harnessReadingsOf(project, path),
    isNamedSkill && !isPromptFile(project, path) ? undefined : promptReadingsOf(project, path),
  ].filter((each) => !!each);
  const readings = merged([readingsOfEntries(path, listed), ...others]);
  const place = classify(project, path, judged(readings, path), isNamedSkill);
  const all =
    place.code === 'published' ? merged([readingsAsInstalled(project, path), ...others]) : readings;
  const { fates, losses, defeated, readers } = judged(all, path);
  const isAbsent = place.code !== 'in-place' || place.kind === 'instructions';
  const misplacements = isAbsent ? misplacementsOf(project, path, place, fates) : [];
  return { ...place, fates, allFates: all.fates, losses, misplacements, defeated, readers };
});

function merged(all: Group<Readings>): Readings {
  if (all.length === 1) return all[0];
  return {
    path: all[0].path,
    kind: all.find(({ kind }) => kind)?.kind,
    fates: all.flatMap(({ fates }) => fates),
    losses: all.flatMap(({ losses }) => losses),
    defeated: all.flatMap(({ defeated }) => defeated),
    readers: all.flatMap(({ readers }) => readers),
  };
}

function judged(readings: Readings, path: string): Readings {
  const isJudge = (run: Run): boolean => judges(run, path);
  return {
    ...readings,
    fates: readings.fates.filter(isJudge),
    losses: readings.losses.filter(isJudge),
  };
}

function readingsOfEntries(path: string, entries: readonly { run: Run; found: Found }[]): Readings {
  const fates = entries.map(({ run: { harness, session, folder }, found: { part } }): Fate => ({
    harness,
    session,
    folder,
    part,
  }));
  const losses = fates.flatMap(({ part, ...run }) =>
    (part.causes ?? []).map((cause): Loss => ({ ...run, cause })),
  );
  // Frontmatter past a limit was not read, so all else that is said of it would be a guess.
  const limits = losses.filter(({ cause }) => cause.code === 'limit');
  return {
    ...noReadings(path),
    kind: entries[0]?.found.source.kind,
    fates,
    losses: limits.length > 0 ? limits : losses,
  };
}

/** As a collection of this one skill, so that it shares no name and no budget with the others. */
function readingsAsInstalled(project: Project, path: string): Readings {
  const install: Install = { folder: paths.dirname(path), origin: 'project', skills: [path] };
  const entries = distinctBy(catalogRunsFor(project, path), ({ harness }) => harness).flatMap(
    ({ harness, session, catalog }) =>
      asCollection(catalog.sources, install).map((source) => ({
        run: { harness, session },
        found: readFrom(session, source, path),
      })),
  );
  return readingsOfEntries(path, entries);
}

/** An ignored file is in no run until someone names or opens it. */
function harnessReadingsOf(project: Project, path: string): Readings | undefined {
  const { files, root } = project;
  const known = harnessIndexOf(project).get(files.identity(path));
  if (known || !isInstructionName(paths.basename(path))) return known;
  const cwd = ownerOf(root, paths.dirname(path));
  const isUntried = project.owns(path) && !workingFoldersOf(project).includes(cwd);
  const runs = (isUntried ? project.harnesses : []).map((harness) => ({
    harness,
    session: project.session(harness, { cwd }),
  }));
  return indexRuns(files, runs).get(files.identity(path));
}

function promptReadingsOf(project: Project, path: string): Readings | undefined {
  const { files } = project;
  const identity = files.identity(path);
  return (
    promptIndexOf(project).get(identity) ??
    indexRuns(files, runsOfPrompts(project, promptFilesFor(project, path))).get(identity)
  );
}
