import {
  mkdirSync,
  mkdtempSync,
  readFileSync,
  realpathSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join, resolve, sep } from 'node:path';
import { Refusal } from './refusal';

export const ROOT = '{ROOT}';

export type Content =
  string | null | { base64: string } | { repeat: string; times: number } | { symlink: string };

/** A workspace and the way to start a harness in it: a case without its expectation. */
export interface Probe {
  harness: string;
  files: Record<string, Content>;
  cwd?: string;
  env?: Record<string, string>;
  args?: string[];
  /** Set where the user types the name that `--invoke` gives, as for a command. */
  isTyped?: boolean;
  /** The skill that the mock model loads, when a session log is kept. */
  load?: SkillToLoad;
}

export interface SkillToLoad {
  name: string;
  /** Relative to the working folder, for a harness that has no skill tool. */
  file?: string;
}

/** A probe on disk, with `{ROOT}` filled in. */
export interface Workspace {
  root: string;
  home: string;
  cwd: string;
  env: Record<string, string>;
  args: string[];
  isTyped?: boolean;
}

export function readProbe<T extends Probe>(file: string): T {
  let probe: T;
  try {
    probe = JSON.parse(readFileSync(file, 'utf8'));
  } catch (error) {
    throw new Refusal(`Cannot read ${file}: ${(error as Error).message}`);
  }
  if (typeof probe?.harness !== 'string' || !probe.files || typeof probe.files !== 'object') {
    throw new Refusal(`${file} needs "harness" and "files".`);
  }
  return probe;
}

export function writeCreating(file: string, content: string | Uint8Array): void {
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, content);
}

export function writeJson(file: string, value: unknown): void {
  writeCreating(file, `${JSON.stringify(value, null, 1)}\n`);
}

/** The text of every file, by name; a repeated text stands once. */
export function textFiles({ files }: Probe): [name: string, text: string][] {
  return Object.entries(files).flatMap(([name, content]): [string, string][] => {
    if (typeof content === 'string') return [[name, content]];
    if (content === null || 'symlink' in content) return [];
    return [[name, 'repeat' in content ? content.repeat : atob(content.base64)]];
  });
}

export async function inTempFolder<T>(work: (folder: string) => Promise<T>): Promise<T> {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'record-')));
  try {
    return await work(folder);
  } finally {
    // A helper of the harness may still be writing, and only this form of `rm` starts over.
    await rm(folder, { recursive: true, force: true, maxRetries: 5 });
  }
}

export function inWorkspace<T>(probe: Probe, work: (on: Workspace) => Promise<T>): Promise<T> {
  return inTempFolder((root) => work(layOut(probe, root)));
}

function layOut(probe: Probe, root: string): Workspace {
  const fill = (text: string): string => text.replaceAll(ROOT, root);
  const place = (name: string): string => {
    const path = resolve(root, name);
    if (!(path + sep).startsWith(root + sep)) throw new Refusal(`${name} leaves the workspace.`);
    return path;
  };
  const home = place('home');
  const cwd = place(probe.cwd ?? '.');
  const links: [target: string, path: string][] = [];
  mkdirSync(home);
  for (const [name, content] of Object.entries(probe.files)) {
    const path = place(name);
    mkdirSync(content === null ? path : dirname(path), { recursive: true });
    if (content === null) continue;
    if (typeof content === 'string') writeFileSync(path, fill(content));
    else if ('symlink' in content) links.push([fill(content.symlink), path]);
    else if ('base64' in content) writeFileSync(path, content.base64, 'base64');
    else writeFileSync(path, fill(content.repeat).repeat(content.times));
  }
  // Links come last, so that nothing is ever written through one.
  for (const [target, path] of links) symlinkSync(target, path);
  mkdirSync(cwd, { recursive: true });
  const env = Object.entries(probe.env ?? {}).map(([name, value]) => [name, fill(value)] as const);
  // A variable must not hand the harness a real home.
  for (const [, value] of env) place(resolve(cwd, value));
  const args = (probe.args ?? []).map(fill);
  return { root, home, cwd, env: Object.fromEntries(env), args, isTyped: probe.isTyped };
}

const GIT_FOLDER = { HEAD: 'ref: refs/heads/main\n', objects: null, refs: null };

export function gitFiles(folder: string): Probe['files'] {
  const entries = Object.entries(GIT_FOLDER);
  return Object.fromEntries(entries.map(([name, content]) => [`${folder}/.git/${name}`, content]));
}
