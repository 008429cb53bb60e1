import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import readline from 'node:readline';
import { findProgram } from './programs';

export interface CodeServerOptions {
  /** The folder for its settings, state and extensions. */
  readonly profile: string;
  readonly args?: readonly string[];
  readonly env?: NodeJS.ProcessEnv;
}

export interface CodeServer {
  /** `http://127.0.0.1:PORT` */
  readonly origin: string;
  readonly ended: Promise<unknown>;
  stop(): Promise<void>;
}

/** From the profile folder, because conda's launcher splits its arguments at spaces. */
export const PROFILE_ARGS = [
  ...['--user-data-dir', '.', '--extensions-dir', 'extensions'],
  ...['--config', 'config.yaml'],
];

/** Keeps it off the marketplace, and gives conda's launcher the Node that lies beside it. */
export function codeServerEnv(env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  const launcher = findProgram('code-server');
  if (!launcher) throw new Error('code-server is not on the PATH.');
  const PATH = [path.dirname(launcher), env.PATH].join(path.delimiter);
  return { ...env, PATH, EXTENSIONS_GALLERY: '{}' };
}

export function writeSettings(profile: string, settings: object): void {
  const quiet = {
    'workbench.startupEditor': 'none',
    'workbench.secondarySideBar.defaultVisibility': 'hidden',
    'chat.disableAIFeatures': true,
    'git.enabled': false,
    'telemetry.telemetryLevel': 'off',
  };
  fs.mkdirSync(path.join(profile, 'User'), { recursive: true });
  const text = JSON.stringify({ ...quiet, ...settings }, undefined, 2);
  fs.writeFileSync(path.join(profile, 'User', 'settings.json'), text);
}

/** Makes a folder an installed extension of the profile. VS Code 1.139 loads none by the address. */
export function linkExtension(profile: string, folder: string): void {
  const extensions = path.join(profile, 'extensions');
  const name = path.basename(folder);
  fs.mkdirSync(extensions, { recursive: true });
  // VS Code looks at the folder's entries only while it has no list of them.
  for (const each of [name, 'extensions.json', '.obsolete'])
    fs.rmSync(path.join(extensions, each), { force: true });
  fs.symlinkSync(folder, path.join(extensions, name));
}

/** Starts code-server on a free port of the loopback address. */
export async function startCodeServer(options: CodeServerOptions): Promise<CodeServer> {
  const { profile, args = [], env = process.env } = options;
  const child = spawn(
    'code-server',
    [
      ...PROFILE_ARGS,
      ...['--bind-addr', '127.0.0.1:0', '--disable-telemetry', '--disable-update-check'],
      ...args,
    ],
    // In a process group of its own, so that stopping it stops its extension hosts too.
    { cwd: profile, env: codeServerEnv(env), detached: true },
  );
  const ended = once(child, 'exit');
  const kill = (): void => {
    const isRunning = child.exitCode === null && child.signalCode === null;
    if (child.pid !== undefined && isRunning) process.kill(-child.pid, 'SIGKILL');
  };
  process.once('exit', kill);
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.once(signal, () => process.exit(1));

  const log = fs.createWriteStream(path.join(profile, 'code-server.log'));
  child.stdout.pipe(log, { end: false });
  child.stderr.pipe(log, { end: false });
  const origin = await new Promise<string>((resolve, reject) => {
    readline.createInterface(child.stdout).on('line', (line) => {
      const address = /listening on (http:\/\/127\.0\.0\.1:\d+)/.exec(line)?.[1];
      if (address) resolve(address);
    });
    ended.then(() => reject(new Error(`code-server ended early. See ${log.path}.`)), reject);
  });
  const stop = async (): Promise<void> => {
    kill();
    await ended;
  };
  return { origin, ended, stop };
}

export interface WindowOptions {
  readonly folder?: string;
  /** A `.code-workspace` file, in place of a folder. */
  readonly workspace?: string;
  /** VS Code 1.139 takes these two only with `VSCODE_OPTIONS=enable-smoke-test-driver`. */
  readonly extensionDevelopmentPath?: string;
  readonly extensionTestsPath?: string;
  readonly openFile?: string;
}

/** The address of a window of the workbench. */
export function windowUrl(origin: string, { folder, workspace, ...rest }: WindowOptions): string {
  const remote = (file: string): string =>
    `vscode-remote://${new URL(origin).host}${encodeURI(file)}`;
  const payload = Object.entries(rest).flatMap(([key, file]) =>
    file ? [[key, remote(file)]] : [],
  );
  const opened: Record<string, string> = workspace
    ? { workspace }
    : folder
      ? { folder }
      : { ew: 'true' };
  return `${origin}/?${new URLSearchParams({ ...opened, payload: JSON.stringify(payload) })}`;
}
