import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { dirname } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { stripVTControlCharacters } from 'node:util';
import { SYSTEM_PATH } from './driver';
import type { Installed } from './install';
import { requireIsolation } from './isolation';
import { startMock, type Request, type Script } from './mock';
import { inTempFolder, ROOT, type Workspace } from './probe';
import { eventsOf } from './steps';

/** Only a hang waits this long. A busy machine takes minutes to start VS Code. */
const TIME_LIMIT_SECONDS = 600;
/** A server writes its log a moment after the turn. */
const FLUSH_MS = 1500;

/** The request that follows the steps of a workspace, with `{ROOT}` for the workspace, or why it sent none. */
export type Recording = { request: Request } | { refusal: string };

export interface RunOptions {
  script?: Script;
  /** Lets the harness finish its turn, instead of stopping it at that request. */
  finish?: boolean;
}

/** A harness that crashed or hung: that says nothing about the workspace. */
export class FailedRun extends Error {}

function stopGroup(pid: number | undefined): void {
  try {
    if (pid !== undefined) process.kill(-pid, 'SIGKILL');
  } catch {
    // The group has ended by itself.
  }
}

export function runHarness(
  { driver, modules, node }: Installed,
  workspace: Workspace,
  { script, finish }: RunOptions = {},
): Promise<Recording> {
  requireIsolation();
  const calls = eventsOf(workspace).flatMap((event) => driver.call(event, workspace) ?? []);
  return inTempFolder(async (scratch) => {
    const mock = await startMock(driver.protocol, script ?? ((_, turn) => calls[turn]));
    const launch = driver.launch({ modules, node, mockUrl: mock.url, scratch, workspace });
    const [program = '', ...args] = launch.command;
    const basics = {
      PATH: `${dirname(node)}:${SYSTEM_PATH}`,
      HOME: workspace.home,
      TMPDIR: scratch,
    };
    const place = { cwd: workspace.cwd, env: { ...workspace.env, ...basics, ...launch.env } };
    for (const [first = '', ...rest] of launch.setUp ?? []) {
      const { status, stderr } = spawnSync(first, rest, {
        ...place,
        timeout: TIME_LIMIT_SECONDS * 1000,
      });
      if (status !== 0) console.error(`${rest.join(' ')}: ${String(stderr).trim().slice(-300)}`);
    }
    const child = spawn(program, args, {
      ...place,
      stdio: ['ignore', 'pipe', 'pipe'],
      detached: true,
    });
    const stop = (): void => stopGroup(child.pid);
    process.once('exit', stop);
    let output = '';
    for (const stream of [child.stdout, child.stderr]) stream.on('data', (d) => (output += d));
    const said = (): string => stripVTControlCharacters(output).trim().slice(-4000);

    const over = new AbortController();
    const signal = AbortSignal.any([over.signal, AbortSignal.timeout(TIME_LIMIT_SECONDS * 1000)]);
    const exited = once(child, 'exit');
    const timedOut = once(signal, 'abort').then(() => {
      throw new FailedRun(`${driver.id} did not finish in ${TIME_LIMIT_SECONDS} s.\n${said()}`);
    });
    const ended = once(child, 'close').then(([status, killedBy]) => {
      if (killedBy) throw new FailedRun(`${driver.id} was ended by ${killedBy}.\n${said()}`);
      return status === 0 ? undefined : `Exit status ${status}: ${said()}`;
    });
    const outcome = Promise.race([ended, timedOut, launch.converse?.(signal, said) ?? ended]);
    const refused = outcome.then((refusal) => {
      if (refusal === undefined) throw new FailedRun(`${driver.id} sent no turn.\n${said()}`);
      return { refusal };
    });
    try {
      const recording = await Promise.race([
        mock.lastTurn.then((request) => ({ request })),
        refused,
      ]);
      if (finish && 'request' in recording) {
        const fault = await outcome;
        if (fault !== undefined) throw new FailedRun(`${driver.id} broke off its turn. ${fault}`);
        await sleep(FLUSH_MS);
        const [exporter, ...flags] = launch.exportLog ?? [];
        if (exporter) spawnSync(exporter, flags, { ...place, timeout: TIME_LIMIT_SECONDS * 1000 });
      }
      return JSON.parse(JSON.stringify(recording).replaceAll(workspace.root, ROOT));
    } finally {
      over.abort();
      stop();
      process.off('exit', stop);
      mock.close();
      await exited;
    }
  });
}
