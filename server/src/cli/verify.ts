import { projectAt } from '../engine';
import {
  lastLogs,
  logAt,
  LogLibrary,
  usageOf,
  usageView,
  verificationView,
  verify as compare,
  verifyNewest,
  type Log,
  type Verification,
} from '../features/verify';
import { Files } from '../files/files';
import * as paths from '../files/paths';
import { nodeDisk } from '../host/node-disk';
import { t } from '../i18n';
import { existingPath, workingFolder } from './places';
import { reportText } from './report-text';
import { EXIT, print, toJson, UsageError } from './terminal';
import { harnessNamed, openWorkspace, requireSoundConfig } from './workspace';

export interface VerifyFlags {
  readonly harness?: string;
  readonly cwd?: string;
  readonly last?: number;
  readonly json?: boolean;
}

export async function verify(log: string | undefined, flags: VerifyFlags): Promise<number> {
  if (flags.last === 0) throw new UsageError(t('--last takes 1 or more.'));
  if (flags.last && log !== undefined) throw new UsageError(t('Give either a log or --last.'));
  const files = new Files(nodeDisk);
  const cwd = workingFolder(files, flags.cwd);
  const harness = flags.harness === undefined ? undefined : harnessNamed(flags.harness).id;
  // A log from some other folder says nothing about the one that the command runs in.
  const workspace = openWorkspace({}, log === undefined ? [cwd] : [], files);
  const project = projectAt(workspace, cwd);
  const library = new LogLibrary();

  let report: Verification;
  if (log === undefined) {
    requireSoundConfig(project);
    const recent = await lastLogs(library, project, flags.last ?? 1, harness);
    if (flags.last) {
      const usage = usageOf(project, recent);
      print(flags.json ? toJson(usage) : reportText(usageView(usage), { patches: false }));
      return EXIT.fine;
    }
    report = verifyNewest(project, recent);
  } else {
    const path = existingPath(files, log);
    if (!files.isFile(path)) throw new UsageError(t('{0} is not a file.', log));
    const read = await logAt(library, project, path, harness);
    report = compare(workspace, read, flags.cwd ? cwd : loggedFolder(files, read));
  }
  const judge = projectAt(workspace, report.cwd);
  requireSoundConfig(judge);
  print(
    flags.json ? toJson(report) : reportText(verificationView(judge, report), { patches: true }),
  );
  return report.differences.length > 0 ? EXIT.faults : EXIT.fine;
}

function loggedFolder(files: Files, { header: { cwd } }: Log): string {
  if (paths.isAbsolute(cwd) && files.isFolder(paths.resolve(cwd))) return paths.resolve(cwd);
  throw new UsageError(
    t('The run was in {0}, which is not here. Name the matching folder with --cwd.', cwd),
  );
}
