import { Project, type FileReach, type Reach } from '../engine';
import { Files } from '../files/files';
import { nodeDisk } from '../host/node-disk';
import * as paths from '../files/paths';
import { t } from '../i18n';
import { matrixText, whyText } from './reach-text';
import { EXIT, print, toJson, UsageError } from './terminal';
import {
  existingPath,
  harnessNamed,
  openWorkspace,
  pointOf,
  requireSoundConfig,
  rootsFor,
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
  const narrow = (file: FileReach): FileReach => ({
    ...file,
    harnesses: file.harnesses.filter(({ harness }) => shown?.includes(harness.id) ?? true),
  });
  const roots = path === undefined || flags.cwd ? [here] : rootsFor(files, [path]);
  const workspace = openWorkspace({ profile: flags.profile, preset: flags.preset }, roots, files);
  const root = workspace.rootOf(here);
  const judged = path && asKnownFrom(files, root, path);
  const project = judged ? workspace.projectOf(judged) : new Project(workspace, root);
  requireSoundConfig(project);

  if (!path || !judged) {
    const rows = project.matrix(here).map(narrow);
    const asJson = (): string =>
      toJson({ cwd: here, files: rows.map((row) => toReport(files, row)) });
    print(flags.json ? asJson() : matrixText(project, rows, here));
  } else {
    const startsHere = flags.cwd !== undefined || paths.isWithin(project.root, here);
    const file = narrow({ ...project.why(judged, startsHere ? here : undefined), path });
    print(flags.json ? toJson(toReport(files, file)) : whyText(project, file));
  }
  return EXIT.fine;
}

/** The working folder is a real path, but a typed one may reach the same project through a link. */
function asKnownFrom(files: Files, root: string, path: string): string {
  const real = paths.child(files.realPath(paths.dirname(path)), paths.basename(path));
  return !paths.isWithin(root, path) && paths.isWithin(root, real) ? real : path;
}

function toReport(files: Files, { path, kind, harnesses }: FileReach): object {
  const toEntry = ({ harness, responsible, cause, ...reach }: Reach): object => ({
    harness: harness.id,
    status: reach.status,
    reason: reach.reason,
    bytes: reach.bytes,
    sentBytes: reach.sentBytes,
    applies: reach.applies,
    verified: harness.verified,
    cwd: reach.cwd,
    cause: pointOf(files, cause.at),
    responsible: responsible && { ...pointOf(files, responsible.at), message: responsible.label },
  });
  return { path, kind, harnesses: harnesses.map(toEntry) };
}
