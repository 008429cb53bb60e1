import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { treesToWatch } from '../../server/src/engine/project/workspace';
import { nodeDisk } from '../../server/src/host/node-disk';
import { Watcher } from '../../server/src/host/watcher';

function watchScratch(asTree = false) {
  const root = fs.realpathSync.native(fs.mkdtempSync(path.join(os.tmpdir(), 'preamble-')));
  const heard: string[] = [];
  const watcher = new Watcher(nodeDisk, {
    onChange: (changed) => heard.push(...changed),
    onExhausted: () => expect.fail('no watches left'),
    trees: () => (asTree ? [root] : []),
  });
  onTestFinished(() => {
    watcher.close();
    fs.rmSync(root, { recursive: true });
  });
  const write = (name: string, text: string) => {
    fs.mkdirSync(path.dirname(path.join(root, name)), { recursive: true });
    fs.writeFileSync(path.join(root, name), text);
  };
  const text = (name: string) => watcher.files.tryRead(path.join(root, name))?.text;
  const eventually = (name: string) => expect.poll(() => text(name), { timeout: 60_000 });
  return { root, files: watcher.files, heard, write, text, eventually };
}

test('a file is followed from before its folders exist until after they are replaced', async () => {
  const { root, write, text, eventually } = watchScratch();
  expect(text('a/b/c.md')).toBeUndefined();
  write('a/b/c.md', 'one');
  await eventually('a/b/c.md').toBe('one');
  fs.rmSync(path.join(root, 'a'), { recursive: true });
  write('a/b/c.md', 'two');
  await eventually('a/b/c.md').toBe('two');
  write('a/b/c.md', 'three');
  await eventually('a/b/c.md').toBe('three');
  fs.rmSync(path.join(root, 'a/b/c.md'));
  await eventually('a/b/c.md').toBeUndefined();
});

test('of a file that is only listed, its coming and going are reported, and not its text', async () => {
  const { root, files, heard, write, text, eventually } = watchScratch();
  const log = path.join(root, 'build.log');
  write('build.log', 'one');
  write('read.md', 'old');
  files.list(root);
  text('read.md');
  write('build.log', 'two');
  write('read.md', 'news');
  await eventually('read.md').toBe('news');
  expect(heard).not.toContain(log);
  files.list(root);
  fs.rmSync(log);
  await expect.poll(() => heard, { timeout: 60_000 }).toContain(log);
});

test('a file that nothing has read is not reported', async () => {
  const { root, heard, write, text, eventually } = watchScratch();
  text('read.md');
  write('history.log', 'noise');
  write('read.md', 'news');
  await eventually('read.md').toBe('news');
  expect(heard).not.toContain(path.join(root, 'history.log'));
});

test('a tree has one watch, which sees changes at any depth', async () => {
  const { root, write, text, eventually } = watchScratch(true);
  write('a/b/c.md', 'one');
  const watch = vi.spyOn(fs, 'watch');
  onTestFinished(() => watch.mockRestore());
  expect(text('a/b/c.md')).toBe('one');
  const inside = watch.mock.calls.filter(
    // On Linux, Node makes a recursive watch out of plain ones, which have no such option.
    ([folder, options]) => String(folder).startsWith(root) && 'recursive' in (options as object),
  );
  expect(inside.map(([folder, options]) => [folder, options])).toEqual([
    [root, { recursive: true }],
  ]);
  write('a/b/c.md', 'two');
  await eventually('a/b/c.md').toBe('two');
});

test('projects and homes are trees on Windows alone', () => {
  const treesOn = (platform: NodeJS.Platform, home: string, folder: string) =>
    treesToWatch({ machine: { home, env: {}, platform, date: '2026-01-02' }, folders: [folder] });
  expect(treesOn('win32', 'C:\\Me', 'D:\\Repo')).toEqual(
    expect.arrayContaining(['D:\\Repo', 'C:\\Me\\.claude', 'C:\\Me\\.agents']),
  );
  expect(treesOn('linux', '/me', '/repo')).toEqual([]);
});
