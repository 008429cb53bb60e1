import * as paths from '../../files/paths';
import { t } from '../../i18n';
import { ProofError } from '../proof-error';
import type { Workspace } from '../workspace';
import { compareInstructions } from './instructions';
import type { Log } from './read-log';
import { Replay } from './replay';
import type { Difference, Verification } from './report';
import { compareSkills } from './skills';
import { compareSystem } from './system';

/** Compares a log with the files now. `cwd` is the folder here that stands for the log's. */
export function verify(workspace: Workspace, log: Log, cwd?: string): Verification {
  const { files } = workspace;
  const logged = log.header.cwd;
  if (cwd === undefined) {
    if (paths.isAbsolute(logged) && files.isFolder(paths.resolve(logged))) {
      return compare(new Replay(workspace, log, paths.resolve(logged)));
    }
    throw new ProofError(
      t('The run was in {0}, which is not here. Name the matching folder with --cwd.', logged),
    );
  }
  let best = compare(new Replay(workspace, log, cwd));
  if (workspace.rootOf(cwd) !== cwd) return best;
  // Given a checkout's root, the run may have been in a folder below its own.
  for (const top of paths.ancestors(logged).slice(1)) {
    const folder = paths.resolve(cwd, paths.relativePosix(top, logged));
    if (best.differences.length === 0 || !files.isFolder(folder)) continue;
    const other = compare(new Replay(workspace, log, folder));
    if (other.differences.length < best.differences.length) best = other;
  }
  return best;
}

function compare(replay: Replay): Verification {
  const { harness, header, path, run } = replay.log;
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
    model: run.model,
    profile: run.options?.profile,
    preset: run.options?.preset ?? null,
    skills: skills.skills,
    instructionFiles: instructions.files,
    differences: refusals.length > 0 ? refusals : comparisons.flatMap((each) => each.differences),
    unknown: [...caveatsOf(replay.log), ...comparisons.flatMap(({ unknown }) => unknown)],
  };
}

export function startOf({ header }: Log): string | undefined {
  return header.startedAt === undefined ? undefined : new Date(header.startedAt).toISOString();
}

function caveatsOf({ harness, header, run, isCutOff, damagedLines }: Log): string[] {
  const { version = harness.version } = header;
  return [
    !run.hasRequest && t('The log ends before the first request.'),
    isCutOff && t('The log is cut off or still being written. It was read as far as it goes.'),
    damagedLines > 0 &&
      t('Lines of the log that are not JSON, and were skipped: {0}.', damagedLines),
    header.parent && t("This is a sub-agent's log."),
    version !== harness.version &&
      t(
        'The run was {0} {1}, and Preamble reproduces {2}. A difference may come from that.',
        harness.title,
        version,
        harness.version,
      ),
  ].filter((caveat) => typeof caveat === 'string');
}
