import { spawn, spawnSync, type ChildProcessWithoutNullStreams } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';

const CLI = path.resolve('dist/cli.js');

export interface RunOptions {
  cwd?: string;
  env?: Record<string, string>;
  /** A descriptor to write to. */
  stdout?: number;
}

/** A real project and home in a temporary folder, and the built command to run there. */
export function sandbox(entries: Record<string, string | Buffer>, { git = true } = {}) {
  const top = fs.realpathSync.native(fs.mkdtempSync(path.join(os.tmpdir(), 'preamble-cli-')));
  onTestFinished(() => fs.rmSync(top, { recursive: true, force: true, maxRetries: 5 }));
  const [root, home] = [path.join(top, 'repo'), path.join(top, 'home')];
  const at = (name: string) =>
    name.startsWith('~/') ? path.join(home, name.slice(2)) : path.resolve(root, name);
  const write = (name: string, content: string | Buffer) => {
    fs.mkdirSync(path.dirname(at(name)), { recursive: true });
    fs.writeFileSync(at(name), content);
  };
  for (const folder of [git ? at('.git') : root, home]) fs.mkdirSync(folder, { recursive: true });
  for (const [name, content] of Object.entries(entries)) write(name, content);

  const optionsOf = ({ cwd = '.', env }: RunOptions) => ({
    cwd: at(cwd),
    env: { HOME: home, USERPROFILE: home, LC_ALL: 'C', ...env },
  });
  const run = (args: string[], options: RunOptions = {}) =>
    spawnSync(process.execPath, [CLI, ...args], {
      ...optionsOf(options),
      stdio: ['pipe', options.stdout ?? 'pipe', 'pipe'],
      encoding: 'utf8',
      maxBuffer: Infinity,
    });
  const start = (args: string[], options: RunOptions = {}) =>
    spawn(process.execPath, [CLI, ...args], optionsOf(options));
  return {
    at,
    write,
    run,
    read: (name: string) => fs.readFileSync(at(name), 'utf8'),
    json: (args: string[], options?: RunOptions) =>
      JSON.parse(run([...args, '--json'], options).stdout),
    start,
    /** `run` for a command that talks to a server in this process. */
    finish: (args: string[], options?: RunOptions) => outcomeOf(start(args, options)),
  };
}

export async function outcomeOf(child: ChildProcessWithoutNullStreams) {
  const [stdout, stderr, [status]] = await Promise.all([
    text(child.stdout),
    text(child.stderr),
    once(child, 'close'),
  ]);
  return { status, stdout, stderr };
}

export const SKILL = '.dsh/skills/tide-chart/SKILL.md';
export const LATE = 'Prints tides. Use when sailing.';

/** A path as the command prints it. */
export const shown = (name: string) => path.normalize(name);
