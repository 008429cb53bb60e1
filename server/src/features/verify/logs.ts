// The ways in which a front end asks about runs.
import type { Project } from '../../engine';
import { HARNESSES } from '../../harnesses';
import { listOf, sentences, t } from '../../i18n';
import { ProofError } from '../shared/proof-error';
import { inDoubt, verify } from './compare';
import type { LogLibrary, RecentLogs } from './library';
import { identify, keepsLogs, type Log, type LoggingHarness } from './read-log';
import type { Verification } from './report';
import { doubtsOf, folderOf } from './usage';

export type LastLogs = RecentLogs & { readonly newest: Log };

/** Those that keep logs, or only the one that was asked for. */
export function loggingHarnesses(id?: string): LoggingHarness[] {
  const all = HARNESSES.filter(keepsLogs);
  const asked = all.filter((harness) => id === undefined || harness.id === id);
  if (asked.length > 0) return asked;
  const titles = listOf(all.map(({ title }) => title));
  throw new ProofError(t('Preamble reads only the logs of {0}.', titles));
}

export async function logAt(
  library: LogLibrary,
  project: Project,
  path: string,
  harness?: string,
): Promise<Log> {
  return library.open(project, await identify(path, loggingHarnesses(harness)));
}

/** Throws unless there is at least one. */
export async function lastLogs(
  library: LogLibrary,
  project: Project,
  count: number,
  harness?: string,
): Promise<LastLogs> {
  const harnesses = loggingHarnesses(harness);
  const recent = await library.recent(project, harnesses, count);
  const [newest] = recent.logs;
  if (newest) return { ...recent, newest };
  const homes = listOf(harnesses.map((each) => project.display(each.homeOf(project.machine))));
  throw new ProofError(
    recent.newestFault ??
      sentences(
        t('No log of a run in {0} was found in {1}.', project.root, homes),
        ...doubtsOf(project, recent),
        ...harnesses
          .filter((each) => harness || project.harnesses.includes(each))
          .flatMap(howToExport),
      ),
  );
}

function howToExport({ title, log: { exportCommand } }: LoggingHarness): string[] {
  return exportCommand ? [t('For {0}, run `{1}` and name that file.', title, exportCommand)] : [];
}

/** An older run never stands in for a newest one that cannot be read. */
export function verifyNewest(project: Project, recent: LastLogs): Verification {
  const { newest, newestFault } = recent;
  if (newestFault) throw new ProofError(newestFault);
  const report = verify(project.workspace, newest, folderOf(project, newest));
  return inDoubt(report, doubtsOf(project, recent));
}
