import fc from 'fast-check';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { projectOf } from '../../server/src/engine/project/project';
import { filesUnder } from '../../server/src/engine/facts/project-files';
import { findingsOf } from '../../server/src/features/check/findings';
import { Workspace } from '../../server/src/engine/project/workspace';
import { whyOf } from '../../server/src/features/reach';
import { Files } from '../../server/src/files/files';
import { LIMITS } from '../../server/src/files/limits';
import * as paths from '../../server/src/files/paths';
import { harnessById } from '../../server/src/harnesses';
import { nodeDisk } from '../../server/src/host/node-disk';
import { sandbox } from '../support/sandbox';
import { repository } from '../support/repository';
import { MemoryDisk } from '../support/memory-disk';
import { memoryWorkspace, ROOT, skill } from '../support/workspace';

describe('on Windows', () => {
  const [root, home] = ['C:\\Code\\Repo', 'C:\\Users\\Me'];
  const machine = { home, env: {}, platform: 'win32' as const, date: '2026-01-02' };
  function statusOf(id: string, name: string, entries: Record<string, string>) {
    const disk = new MemoryDisk(
      { [`${root}\\.git`]: null, [`${root}\\${name}`]: 'A.', ...entries },
      true,
    );
    const project = projectOf(new Workspace(new Files(disk), { machine, folders: [root] }), root);
    return whyOf(project, `${root}\\${name}`, root).harnesses.find(
      ({ harness }) => harness.id === id,
    )!.status;
  }

  test("a drive's letter has one spelling", () => {
    expect(paths.resolve('c:\\Code', 'a')).toBe('C:\\Code\\a');
  });

  test("Codex's trust is found under its lower-case key", () => {
    const config = `[projects.'c:\\code\\repo']\ntrust_level = "untrusted"\n`;
    expect(statusOf('codex', 'AGENTS.md', { [`${home}\\.codex\\config.toml`]: config })).toBe(
      'disabled',
    );
  });

  test("Claude Code's excludes match in any case", () => {
    const settings = '{"claudeMdExcludes": ["c:/code/repo/CLAUDE.md"]}';
    expect(
      statusOf('claude-code', 'CLAUDE.md', { [`${home}\\.claude\\settings.json`]: settings }),
    ).toBe('disabled');
  });

  test("Hermes's home is among the local application data", () => {
    const homeOf = (env: Record<string, string>) =>
      harnessById('hermes')!.homeOf({ ...machine, env });
    expect([homeOf({}), homeOf({ LOCALAPPDATA: 'D:\\Data' })]).toEqual([
      `${home}\\AppData\\Local\\hermes`,
      'D:\\Data\\hermes',
    ]);
  });
});

test('names that pass only on a disk that ignores case get a warning', () => {
  const entries = {
    '/r/.git': null,
    '/r/agents.md': 'A.',
    '/r/.agents/skills/a/skill.md': skill('a'),
    '/r/web/AGENTS.md': 'B.',
  };
  const machine = { home: '/home', env: {}, platform: 'darwin' as const, date: '2026-01-02' };
  const workspace = new Workspace(new Files(new MemoryDisk(entries, true)), {
    machine,
    folders: ['/r'],
  });
  const findings = [...filesUnder(workspace, ['/r'])].flatMap(([path, judge]) =>
    findingsOf(judge, path),
  );
  expect(
    findings.map(({ rule, message }) => `${rule} ${/On Linux, (\S+)/.exec(message)?.[1]}`).sort(),
  ).toEqual(['instructions/unseen `agents.md`', 'skill/location `skill.md`']);
});

test('a folder that is listed as a link and is none, as a synced one on Windows, is a folder', () => {
  const { at } = sandbox({ 'synced/AGENTS.md': 'A.' }, { git: false });
  const [entry] = fs.readdirSync(at('.'), { withFileTypes: true });
  Object.assign(entry!, { isSymbolicLink: () => true, isDirectory: () => false });
  vi.spyOn(fs, 'readdirSync').mockReturnValueOnce([entry] as never);
  onTestFinished(() => void vi.restoreAllMocks());
  expect(nodeDisk.list(at('.'))).toEqual([{ name: 'synced', kind: 'folder' }]);
});

test('diff sees no change in a file that a git filter keeps in another form', () => {
  const repo = repository({ '.gitattributes': 'AGENTS.md filter=rot\n' });
  repo.git('config', 'filter.rot.clean', 'tr a-z b-za');
  repo.write('AGENTS.md', 'be brief\n');
  repo.git('add', 'AGENTS.md');
  repo.git('commit', '-m', 'Add');
  expect(repo.diff({ harness: 'dsh' }).targets).toEqual([]);
  repo.write('AGENTS.md', 'be very brief\n');
  expect(repo.diff({ harness: 'dsh' }).targets).toHaveLength(1);
});

test('diff calls no file lost that has only grown past our own limit', () => {
  const repo = repository({ 'AGENTS.md': 'Be brief.' });
  repo.write('AGENTS.md', 'x'.repeat(LIMITS.fileBytes + 1));
  const { losses, targets } = repo.diff({ harness: 'codex' });
  expect(losses).toBe(0);
  expect(targets[0]!.changes).toMatchObject([
    { change: 'changed', after: { status: 'not-modelled' } },
  ]);
});

test('a walk passes over what git ignores, and nothing else', () => {
  const ALL = ['a/build/x', 'a/Build/y', 'build/z', 'a/b/x', 'x', 'a/潮'].map(
    (each) => `${each}/SKILL.md`,
  );
  const patterns = fc.array(
    fc.constantFrom(
      'build/',
      'Build/',
      '/build',
      '*.md',
      '!SKILL.md',
      'a/**/x',
      'a/*',
      '!a/b',
      'b',
      '潮*',
      '[xy]',
    ),
    { maxLength: 3 },
  );
  const samples = fc.sample(
    fc.tuple(patterns, patterns, patterns, fc.subarray(ALL, { maxLength: 1 })),
    { seed: 18, numRuns: 40 },
  );
  for (const [top, nested, excluded, tracked] of samples) {
    const { at, write } = sandbox(Object.fromEntries(ALL.map((name) => [name, ''])), {
      git: false,
    });
    const git = (...args: string[]) =>
      `${execFileSync('git', args, { cwd: at('.'), env: { PATH: process.env.PATH }, stdio: 'pipe' })}`;
    git('init');
    if (tracked.length > 0) git('add', ...tracked);
    write('.gitignore', top.join('\n'));
    write('a/.gitignore', nested.join('\r\n'));
    write('.git/info/exclude', excluded.join('\n'));
    const shown = git('ls-files', '-z', '--cached', '--others', '--exclude-standard').split('\0');
    const machine = { home: at('~/'), env: {}, platform: process.platform, date: '2026-01-02' };
    const workspace = new Workspace(new Files(nodeDisk), { machine, folders: [at('.')] });
    const { skills } = projectOf(workspace, at('.')).inventory;
    expect(
      ALL.filter((name) => skills.includes(at(name))),
      JSON.stringify([top, nested, excluded, tracked]),
    ).toEqual(ALL.filter((name) => shown.includes(name)));
  }
});

test('the memory disk follows the system that this run is named for', ({ task }) => {
  const { workspace, disk } = memoryWorkspace({});
  const system = task.file.projectName || 'linux';
  expect(workspace.settings.machine.platform).toBe(system);
  expect([disk.caseBlind, paths.isWindows(ROOT)]).toEqual([system !== 'linux', system === 'win32']);
});
