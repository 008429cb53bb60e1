import { Project, projectOf } from '../engine/project';
import { answersOf, matrixOf, whyOf, type FileReach } from '../features/reach';
import type { Reach } from '../features/reach/verdict';
import { Files } from '../files/files';
import * as paths from '../files/paths';
import { HARNESSES } from '../harnesses';
import { nodeDisk } from '../host/node-disk';
import { t } from '../i18n';
import { isVerified } from '../model/release';
import { matrixText, whyText } from './reach-text';
import { EXIT, print, toJson, UsageError } from './terminal';
import {
  existingPath,
  harnessNamed,
  openWorkspace,
  pointOf,
  requireSoundConfig,
  rootsFor,
  tellReleases,
  workingFolder,
  type HarnessFlags,
} from './workspace';

export interface WhyFlags extends HarnessFlags {
  readonly cwd?: string;
  readonly json?: boolean;
}

/** Of one file, or without one of every instruction file and skill. */
export function why(typed: string | undefined, flags: WhyFlags): number {
  const files = new Files(nodeDisk);
  const here = workingFolder(files, flags.cwd);
  const path = typed === undefined ? undefined : existingPath(files, typed);
  if (path !== undefined && files.isFolder(path)) {
    throw new UsageError(
      t('{0} is a folder. Give a file, or no path for all files.', typed ?? path),
    );
  }
  // Here `--harness` picks what is shown. It does not change which harnesses apply.
  const shown = flags.harness?.map((id) => harnessNamed(id).id);
  const isShown = (reach?: Reach): boolean =>
    !!reach && (shown?.includes(reach.harness.id) ?? true);
  const narrow = ({ asPrompt, harnesses, ...file }: FileReach): FileReach => ({
    ...file,
    asPrompt: isShown(asPrompt) ? asPrompt : undefined,
    harnesses: harnesses.filter(isShown),
  });
  const roots = path === undefined || flags.cwd ? [here] : rootsFor(files, [path]);
  const workspace = openWorkspace({ ...flags, harness: undefined }, roots, files);
  const root = workspace.rootOf(here);
  const judged = path && asKnownFrom(files, root, path);
  const project = judged ? projectOf(workspace, judged) : new Project(workspace, root);
  requireSoundConfig(project);
  if (!flags.json) tellReleases(project, flags.harness?.map(harnessNamed) ?? HARNESSES);

  if (!path || !judged) {
    const rows = matrixOf(project, here).map(narrow);
    const asJson = (): string =>
      toJson({ cwd: here, files: rows.map((row) => toReport(files, row)) });
    print(flags.json ? asJson() : matrixText(project, rows, here));
  } else {
    const startsHere = flags.cwd !== undefined || paths.isWithin(project.root, here);
    const file = narrow({ ...whyOf(project, judged, startsHere ? here : undefined), path });
    print(flags.json ? toJson(toReport(files, file)) : whyText(project, file));
  }
  return EXIT.fine;
}

/** The working folder is a real path, but a typed one may reach the same project through a link. */
function asKnownFrom(files: Files, root: string, path: string): string {
  const real = paths.child(files.realPath(paths.dirname(path)), paths.basename(path));
  return !paths.isWithin(root, path) && paths.isWithin(root, real) ? real : path;
}

function toReport(files: Files, file: FileReach): object {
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
    cwd: reach.cwd,
    cause: pointOf(files, cause.at),
    responsible: responsible && { ...pointOf(files, responsible.at), message: responsible.label },
  });
  // Scripts have known a rule as `instructions` since the first release.
  const released = kind === 'rule' ? 'instructions' : (kind ?? 'other');
  return { path, kind: released, harnesses: answersOf(file).map(toEntry) };
}
