// Starts the user's own agent in a scratch folder, and ends it again.
import type { ChildProcessWithoutNullStreams as Child } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs/promises';
import os from 'node:os';
import { delimiter } from 'node:path';
import { createInterface } from 'node:readline';
import { stripVTControlCharacters } from 'node:util';
import spawn from 'cross-spawn';
import * as paths from '../files/paths';
import { t } from '../i18n';
import type { Agent, AgentProgram } from '../model/agent-program';
import { plainJson } from '../plain-json';
import { withoutSecrets } from './secrets';

export interface AgentSettings {
  readonly model?: string;
  readonly timeoutSeconds: number;
  /** No program inside these is started. */
  readonly projects: readonly string[];
}

interface Place {
  readonly cwd: string;
  readonly env: NodeJS.ProcessEnv;
  readonly signal: AbortSignal;
}

const GRACE_MS = 3000;
const KEPT_OF_STDERR = 8192;
/** These would tell it where the project is. */
const PLACES = /^(?:PWD|OLDPWD|INIT_CWD|npm_.*)$/;
const SECRET = /KEY|TOKEN|SECRET|PASSWORD/i;

export function agentOf(program: AgentProgram, settings: AgentSettings): Agent {
  const { command } = program;
  const { model, timeoutSeconds } = settings;
  const env = environmentWithout(settings.projects);
  const secrets = Object.entries(env).flatMap(([name, value]) =>
    SECRET.test(name) ? [value] : [],
  );
  const inScratch = async <T>(
    stop: AbortSignal,
    work: (place: Place, spare: string) => Promise<T>,
  ): Promise<T> => {
    const top = await fs.realpath(await fs.mkdtemp(paths.child(os.tmpdir(), 'preamble-')));
    const [cwd, spare] = [paths.child(top, 'project'), paths.child(top, 'spare')];
    const timeout = AbortSignal.timeout(timeoutSeconds * 1000);
    try {
      await Promise.all([fs.mkdir(cwd), fs.mkdir(spare)]);
      return await work({ cwd, env, signal: AbortSignal.any([stop, timeout]) }, spare);
    } catch (error) {
      const reason = timeout.aborted
        ? t('No answer came within {0} s.', timeoutSeconds)
        : withoutSecrets((error as Error).message, secrets);
      throw new Error(`${command}: ${reason}`);
    } finally {
      await fs.rm(top, { recursive: true, force: true, maxRetries: 5 });
    }
  };

  const inquire = async (place: Place): Promise<string[]> => {
    const printed: string[] = [];
    for (const args of program.inquiries) {
      const lines: string[] = [];
      for await (const line of linesOf(command, args, '', place)) lines.push(line);
      printed.push(lines.join('\n'));
    }
    return printed;
  };
  let inquired: Promise<string[]> | undefined;

  return async ({ files, input, isEnough }, signal) => {
    const answers = await (inquired ??= inScratch(signal, inquire));
    await inScratch(signal, async (place, spare) => {
      const start = program.start({ answers, model, spare });
      await writeAll(place.cwd, files);
      await writeAll(spare, Object.entries(start.files ?? {}));
      for await (const line of linesOf(command, start.args, input, place)) {
        if (program.eventsIn(plainJson(line)).some(isEnough)) return;
      }
      throw new Error(t('It ended without an answer.'));
    });
  };
}

/** npm puts a project's own programs first on the PATH, and those must never run. */
function environmentWithout(projects: readonly string[]): NodeJS.ProcessEnv {
  const own = projects.filter((root) => !paths.isWithin(root, os.homedir()));
  const isSafe = (folder: string): boolean =>
    paths.isAbsolute(folder) && !own.some((root) => paths.isWithin(root, paths.resolve(folder)));
  const kept = Object.entries(process.env).filter(([name]) => !PLACES.test(name));
  return Object.fromEntries(
    kept.map(([name, value = '']) => [
      name,
      /^path$/i.test(name) ? value.split(delimiter).filter(isSafe).join(delimiter) : value,
    ]),
  );
}

async function writeAll(folder: string, files: Iterable<[string, string]>): Promise<void> {
  for (const [name, text] of files) {
    const path = paths.join(folder, name);
    await fs.mkdir(paths.dirname(path), { recursive: true });
    await fs.writeFile(path, text);
  }
}

/** What it prints. It throws if the program fails, and ends it when the reader has had enough. */
async function* linesOf(
  command: string,
  args: readonly string[],
  input: string,
  { cwd, env, signal }: Place,
): AsyncGenerator<string> {
  signal.throwIfAborted();
  // A group of its own, so that its helpers end with it.
  const detached = process.platform !== 'win32';
  const child = spawn(command, args, { cwd, env, detached, windowsHide: true }) as Child;
  const closed = once(child, 'close').then(
    ([status]) => status as number | null,
    (error: NodeJS.ErrnoException) => error,
  );
  let said = '';
  child.stderr.on('data', (data) => (said = (said + data).slice(-KEPT_OF_STDERR)));
  child.stdin.on('error', () => undefined).end(input);
  const stop = (): void => end(child);
  signal.addEventListener('abort', stop);
  try {
    yield* createInterface({ input: child.stdout });
    const outcome = await closed;
    if (outcome instanceof Error) {
      throw outcome.code === 'ENOENT' ? new Error(t('It was not found on the PATH.')) : outcome;
    }
    const last = stripVTControlCharacters(said).trim().split('\n').slice(-2).join(' ');
    if (outcome !== 0) throw new Error(last || t('It ended without an answer.'));
  } finally {
    signal.removeEventListener('abort', stop);
    child.stdout.resume();
    stop();
    await closed;
  }
}

/** It may be saving its login, so it is asked first. */
function end(child: Child): void {
  const { pid } = child;
  if (
    pid === undefined ||
    (child.stdout.closed && child.stderr.closed && (child.exitCode ?? child.signalCode) !== null)
  )
    return;
  if (process.platform === 'win32') {
    const taskkill = paths.join(process.env.SystemRoot ?? 'C:\\Windows', 'System32/taskkill.exe');
    return void spawn.sync(taskkill, ['/pid', String(pid), '/t', '/f'], { windowsHide: true });
  }
  const send = (signal: NodeJS.Signals): void => {
    try {
      process.kill(-pid, signal);
    } catch {
      // The group has ended by itself.
    }
  };
  send('SIGTERM');
  const timer = setTimeout(send, GRACE_MS, 'SIGKILL');
  child.once('close', () => clearTimeout(timer));
}
