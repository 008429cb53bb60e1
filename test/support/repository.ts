import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { projectOf } from '../../server/src/engine/project/project';
import { Workspace } from '../../server/src/engine/project/workspace';
import { diffSince } from '../../server/src/features/diff';
import { Files } from '../../server/src/files/files';
import { nodeDisk } from '../../server/src/host/node-disk';
import { inWords } from './in-words';
import { sandbox } from './sandbox';

const SETTINGS = ['user.name=Test', 'user.email=test@example.invalid', 'commit.gpgsign=false'];

export function gitIn(cwd: string, ...args: string[]) {
  const settings = SETTINGS.flatMap((setting) => ['-c', setting]);
  return execFileSync('git', [...settings, ...args], { cwd, encoding: 'utf8', stdio: 'pipe' });
}

export function commitAll(folder: string) {
  gitIn(folder, 'init', '-q');
  gitIn(folder, 'config', 'core.autocrlf', 'false');
  gitIn(folder, 'add', '-A');
  gitIn(folder, 'commit', '-qm', 'Start');
}

/** A real repository with these files committed. */
export function repository(entries: Record<string, string>) {
  const box = sandbox(entries, { git: false });
  const root = box.at('.');
  commitAll(root);
  function diff({ ref = 'HEAD', harness = 'codex', home = box.at('~/') } = {}) {
    const machine = { home, env: {}, platform: process.platform, date: '2026-01-02' };
    const settings = { machine, folders: [root], harnesses: harness ? [harness] : undefined };
    const found = diffSince(projectOf(new Workspace(new Files(nodeDisk), settings), root), ref);
    const targets = found.targets.map((target) => ({
      ...target,
      refusals: target.refusals.map(String),
      changes: target.changes.map(inWords),
    }));
    return { ...found, targets, unchecked: found.unchecked.map(inWords) };
  }
  return {
    ...box,
    diff,
    git: (...args: string[]) => gitIn(root, ...args),
    remove: (name: string) => fs.rmSync(box.at(name), { recursive: true }),
    run: (...args: string[]) => box.run(['diff', ...args], { env: { PATH: process.env.PATH! } }),
    /** Each change as `kind name bytes`. */
    changes: (options?: Parameters<typeof diff>[0]) =>
      diff(options).targets.flatMap(({ changes }) =>
        changes.map(({ change, name, bytes }) => `${change} ${name} ${bytes}`),
      ),
  };
}
