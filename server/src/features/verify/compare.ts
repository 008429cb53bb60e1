import { rootOf, type Workspace } from '../../engine';
import * as paths from '../../files/paths';
import { t } from '../../i18n';
import { isVerified, provenanceOf } from '../../model/release';
import { compareInstructions } from './instructions';
import type { Log } from './read-log';
import { Replay } from './replay';
import type { Difference, Verification } from './report';
import { compareSkills } from './skills';
import { compareSystem } from './system';

/** Compares a log with the files now. `cwd` is the folder here that stands for the log's. */
export function verify(workspace: Workspace, log: Log, cwd: string): Verification {
  const { files } = workspace;
  const logged = log.header.cwd;
  const compareIn = (folder: string): Verification => {
    const { options, otherOptions = [] } = log.transcript;
    const replays = [options, ...otherOptions].map(
      (each) => new Replay(workspace, log, folder, each),
    );
    const started = replays.filter(({ assembly }) => !assembly.refusals?.length);
    const report = (started.length > 0 ? started : replays)
      .map(compare)
      .reduce((best, other) => (other.differences.length < best.differences.length ? other : best));
    return files.isFolder(folder) ? report : withoutFolder(report);
  };
  if (cwd === logged || rootOf(workspace, cwd) !== cwd) return compareIn(cwd);
  // Given a checkout's root, the run may have been in a folder below its own.
  const below = paths
    .ancestors(logged)
    .map((top) => paths.resolve(cwd, paths.relativePosix(top, logged)))
    .filter((folder) => files.isFolder(folder));
  const isGone = paths.isWithin(cwd, logged) && !files.isFolder(logged);
  let best = compareIn(isGone ? logged : cwd);
  for (const folder of below.slice(1)) {
    if (best.differences.length === 0) break;
    const other = compareIn(folder);
    if (other.differences.length < best.differences.length) best = other;
  }
  return best;
}

export function inDoubt(report: Verification, doubts: readonly string[]): Verification {
  if (doubts.length === 0) return report;
  return { ...report, unknown: [...doubts, ...report.unknown], isInDoubt: true };
}

/** The folder may have been a project of its own, so a file that the run lacked is no difference. */
function withoutFolder(report: Verification): Verification {
  const differences = report.differences.filter(
    ({ logged, current }) => logged !== undefined || current === undefined,
  );
  const doubt = t(
    'The run was in {0}, which is gone. Only what it sent is compared, not what a run there would get now.',
    report.cwd,
  );
  return inDoubt({ ...report, differences }, [doubt]);
}

function compare(replay: Replay): Verification {
  const { harness, header, path, transcript } = replay.log;
  const [instructions, skills] = [compareInstructions(replay), compareSkills(replay)];
  const comparisons = [compareSystem(replay), instructions, skills];
  const refusals = (replay.assembly.refusals ?? []).map(({ at, message }): Difference => ({
    channel: 'system',
    path: at?.path ?? null,
    message: t('{0} would refuse this run now. {1}', harness.title, message),
  }));
  return {
    harness: harness.id,
    log: path,
    cwd: replay.cwd,
    loggedCwd: header.cwd,
    startedAt: startOf(replay.log),
    version: header.version,
    model: transcript.model,
    profile: replay.options?.profile,
    preset: transcript.options?.preset ?? null,
    skills: skills.skills,
    instructionFiles: instructions.files,
    differences: refusals.length > 0 ? refusals : comparisons.flatMap((each) => each.differences),
    unknown: [...caveatsOf(replay), ...comparisons.flatMap(({ unknown }) => unknown)],
  };
}

export function startOf({ header }: Log): string | undefined {
  return header.startedAt === undefined ? undefined : new Date(header.startedAt).toISOString();
}

function caveatsOf({ log, session: { release } }: Replay): string[] {
  const { harness, header, transcript, isCutOff, damagedLines } = log;
  const { version = release.version } = header;
  const isShown = !!header.sign && (header.sign.from ?? release.version) === release.version;
  const isTold = !!header.version || (isShown && isVerified(release));
  return [
    !isTold && release.note,
    !isVerified(release) && provenanceOf(harness.title, release),
    !transcript.hasRequest && t('The log ends before the first request.'),
    isCutOff && t('The log is cut off or still being written. It was read as far as it goes.'),
    damagedLines > 0 &&
      t('Lines of the log that are not JSON, and were skipped: {0}.', damagedLines),
    ...(log.subagentFaults ?? []),
    header.parent && t("This is a sub-agent's log."),
    version !== release.version &&
      t(
        'The run was {0} {1}, and Preamble reproduces {2}. A difference may come from that.',
        harness.title,
        version,
        release.version,
      ),
  ].filter((caveat) => typeof caveat === 'string');
}
