import { Project, projectOf, rootOf, type Reach } from '../engine';
import { answersOf, matrixOf, whyOf, type FileReach } from '../features/reach';
import { hereOf, type Here } from '../features/reach/here';
import { Files } from '../files/files';
import * as paths from '../files/paths';
import { HARNESSES } from '../harnesses';
import { nodeDisk } from '../host/node-disk';
import { isVerified } from '../model/release';
import { hereText } from './here-text';
import { matrixText } from './matrix-text';
import { asKnownFrom, existingPath, pointOf, workingFolder } from './places';
import { whyText } from './reach-text';
import { EXIT, print, toJson } from './terminal';
import {
  harnessNamed,
  openWorkspace,
  requireSoundConfig,
  rootsFor,
  tellReleases,
  type HarnessFlags,
} from './workspace';

export interface WhyFlags extends HarnessFlags {
  readonly cwd?: string;
  readonly json?: boolean;
  readonly all?: boolean;
}

/** Of one agent file; of all, without a path; and at any other file or folder, what applies there. */
export function why(typed: string | undefined, flags: WhyFlags): number {
  const files = new Files(nodeDisk);
  const here = workingFolder(files, flags.cwd);
  const path = typed === undefined ? undefined : existingPath(files, typed);
  const roots = path === undefined || flags.cwd ? [here] : rootsFor(files, [path]);
  const workspace = openWorkspace({ ...flags, harness: undefined }, roots, files);
  const root = rootOf(workspace, here);
  const judged = path && asKnownFrom(files, root, path);
  const project = judged ? projectOf(workspace, judged) : new Project(workspace, root);
  requireSoundConfig(project);
  // Here `--harness` picks what is shown. It does not change which harnesses apply.
  const named = flags.harness?.map(harnessNamed);
  const asked = HARNESSES.filter((harness) => named?.includes(harness) ?? true);
  const isFolded = !named && !flags.all;
  const shown = isFolded && !flags.json ? project.harnesses : asked;
  if (!flags.json) tellReleases(project, isFolded ? undefined : asked);

  if (!path || !judged) {
    const rows = matrixOf(project, here, shown);
    if (flags.json) print(toJson({ cwd: here, files: rows.map((row) => toReport(files, row)) }));
    else print(matrixText(project, rows, here, isFolded));
  } else {
    const startsHere = flags.cwd !== undefined || paths.isWithin(project.root, here);
    const { owner, ...rest } = whyOf(project, judged, startsHere ? here : undefined, asked);
    const file = { ...rest, owner: named ? undefined : owner, path };
    const isAgents = !!file.kind || answersOf(file).some(({ status }) => status !== 'unseen');
    const place = isAgents
      ? undefined
      : hereOf(project, judged, startsHere ? here : project.root, shown);
    if (flags.json) print(toJson(toReport(files, file, place)));
    else print(place ? hereText(project, path, place) : whyText(project, file, isFolded));
  }
  return EXIT.fine;
}

function toReport(files: Files, file: FileReach, here?: Here): object {
  const { path, kind } = file;
  const toEntry = ({ harness, release, responsible, cause, ...reach }: Reach): object => ({
    harness: harness.id,
    status: reach.status,
    reason: reach.reason,
    bytes: reach.bytes,
    sentBytes: reach.sentBytes,
    applies: reach.applies,
    version: release.version,
    versionNote: release.note,
    verified: isVerified(release, kind),
    evidence: kind && release.evidence[kind],
    when: reach.when,
    asInstalled: reach.asInstalled,
    cwd: reach.cwd,
    cause: pointOf(files, cause.at),
    responsible: responsible && { ...pointOf(files, responsible.at), message: responsible.label },
    instructions: here?.harnesses.find((each) => each.harness === harness)?.instructions,
  });
  // Scripts have known a rule as `instructions` since the first release.
  const released = kind === 'rule' ? 'instructions' : (kind ?? 'other');
  const differences = here?.differences.map(({ reaches, misses, ...each }) => ({
    path: each.path,
    reaches: reaches.map(({ id }) => id),
    misses: misses.map(({ harness, reason }) => ({ harness: harness.id, reason })),
  }));
  return { path, kind: released, harnesses: answersOf(file).map(toEntry), differences };
}
