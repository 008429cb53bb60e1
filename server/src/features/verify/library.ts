import { rootOf, type Project } from '../../engine';
import { Files } from '../../files/files';
import * as paths from '../../files/paths';
import { walk } from '../../files/search';
import { stampOf, type Stamp } from '../../host/logs/records';
import { ProofError } from '../shared/proof-error';
import { identify, readLog, type Log, type LoggingHarness, type LogIdentity } from './read-log';

interface Candidate extends Stamp {
  readonly path: string;
  readonly harness: LoggingHarness;
}

export interface RecentLogs {
  /** Newest first. */
  readonly logs: readonly Log[];
  /** Why others among them could not be read. */
  readonly faults: readonly string[];
  /** Why the newest run is not among them. */
  readonly newestFault?: string;
  /** Logs that are newer than all these, and too damaged to tell whether they hold a run here, and folders of logs that cannot be listed. */
  readonly doubtful: readonly string[];
}

const MOST_KEPT_LOGS = 100;

/** Finds a project's logs in the harnesses' homes. It remembers what it has read, until that grows. */
export class LogLibrary {
  private readonly identities = new Map<string, LogIdentity>();
  private readonly logs = new Map<string, Stamp & { log: Log }>();

  /** A log from anywhere, with the loads of its sub-agents. */
  async open(project: Project, identity: LogIdentity): Promise<Log> {
    return this.withSubagents(await readLog(identity), candidatesOf(project, [identity.harness]));
  }

  /** The newest runs that started in the project. One that sent no request counts only for want of others. */
  async recent(
    project: Project,
    harnesses: readonly LoggingHarness[],
    count: number,
  ): Promise<RecentLogs> {
    const doubtful: string[] = [];
    const candidates = candidatesOf(project, harnesses, doubtful);
    const logs: Log[] = [];
    const faults: string[] = [];
    let newestFault: string | undefined;
    let unstarted: Log | undefined;
    for (const candidate of candidates) {
      if (logs.length + faults.length >= count) break;
      const identity = await this.identityOf(candidate);
      const isNewest = logs.length + faults.length === 0;
      if (!identity && isNewest) doubtful.push(candidate.path);
      if (!identity || identity.header.parent || !isIn(project, identity.header.cwd)) continue;
      const log = await orNothing(this.read(identity, candidate), faults);
      if (!log && isNewest) newestFault = faults[0];
      if (log?.transcript.hasRequest) logs.push(await this.withSubagents(log, candidates));
      else if (log) {
        unstarted ??= log;
        if (isNewest && (log.isCutOff || log.damagedLines > 0)) doubtful.push(log.path);
      }
    }
    if (unstarted && logs.length + faults.length === 0) logs.push(unstarted);
    return {
      logs,
      faults,
      newestFault,
      doubtful: doubtful.filter((path) => path !== logs[0]?.path),
    };
  }

  private async identityOf({ path, harness }: Candidate): Promise<LogIdentity | undefined> {
    const identity = this.identities.get(path) ?? (await orNothing(identify(path, [harness])));
    if (identity) this.identities.set(path, identity);
    return identity;
  }

  private async read(identity: LogIdentity, { modified, size }: Stamp): Promise<Log> {
    const kept = this.logs.get(identity.path);
    if (kept?.modified === modified && kept.size === size) return kept.log;
    const log = await readLog(identity);
    const [oldest = ''] = this.logs.keys();
    if (this.logs.size >= MOST_KEPT_LOGS) this.logs.delete(oldest);
    this.logs.set(identity.path, { modified, size, log });
    return log;
  }

  /** Each sub-agent has a log of its own. What it loaded was loaded in this run. */
  private async withSubagents(log: Log, candidates: readonly Candidate[]): Promise<Log> {
    const others: [LogIdentity, Candidate][] = [];
    for (const candidate of candidates) {
      if (candidate.modified < (log.header.startedAt ?? 0)) break;
      const identity = candidate.harness === log.harness && (await this.identityOf(candidate));
      if (identity && identity.header.parent?.id) others.push([identity, candidate]);
    }
    let { loads } = log.transcript;
    const subagentFaults: string[] = [];
    const family = new Set([log.header.id]);
    for (const id of family) {
      for (const [identity, stamp] of others.filter(([{ header }]) => header.parent?.id === id)) {
        family.add(identity.header.id);
        const child = await orNothing(this.read(identity, stamp), subagentFaults);
        loads = [...(child?.transcript.loads ?? []), ...loads];
      }
    }
    return { ...log, subagentFaults, transcript: { ...log.transcript, loads } };
  }
}

/** Newest first. Folders that cannot be listed are added to `unreadable`. */
function candidatesOf(
  project: Project,
  harnesses: readonly LoggingHarness[],
  unreadable: string[] = [],
): Candidate[] {
  // A door of its own, so that the folders of logs are neither cached nor watched.
  const files = new Files(project.files.disk);
  const isUnreadable = (folder: string): boolean => {
    const listing = files.listOrFault(folder);
    if (!('fault' in listing) || listing.fault !== 'unreadable') return false;
    unreadable.push(folder);
    return true;
  };
  return harnesses
    .flatMap((harness) => {
      const { log } = harness;
      const root = paths.child(harness.homeOf(project.machine), log.folder);
      const skipsFolder = (name: string, parent: string): boolean =>
        log.skipsFolder?.(name, parent) || isUnreadable(paths.child(parent, name));
      const all = isUnreadable(root) ? [] : walk(files, root, { ...log, skipsFolder });
      return (log.current?.(all) ?? all).flatMap((path) => {
        const stamp = stampOf(path);
        return stamp ? [{ path, harness, ...stamp }] : [];
      });
    })
    .sort((a, b) => b.modified - a.modified || paths.compareCodeUnits(b.path, a.path));
}

function isIn({ files, root, workspace }: Project, cwd: string): boolean {
  // Asking for the real path of every other project's folder would have them all watched.
  const isBelow = (top: string): boolean => paths.isWithin(files.key(top), files.key(cwd));
  if (!isBelow(root) && !isBelow(files.realPath(root))) return false;
  const own = rootOf(workspace, paths.resolve(cwd));
  return files.identity(own) === files.identity(root) || !files.exists(paths.child(own, '.git'));
}

async function orNothing<T>(reading: Promise<T>, faults?: string[]): Promise<T | undefined> {
  try {
    return await reading;
  } catch (error) {
    if (!(error instanceof ProofError)) throw error;
    faults?.push(error.message);
    return undefined;
  }
}
