import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { commitAll, gitIn } from '../support/repository';
import { sandbox } from '../support/sandbox';
import { skill } from '../support/workspace';

const ENV = { env: { PATH: process.env.PATH! } };
const at = (name: string) => `.dsh/skills/${name}/SKILL.md`;
const filler = (lines: number) => 'Keep each tide table in its own folder.\n'.repeat(lines);

function committed(entries: Record<string, string>) {
  const box = sandbox({ 'preamble.yaml': 'harnesses: [dsh, codex]\n', ...entries }, { git: false });
  commitAll(box.at('.'));
  const since = (...flags: string[]): string[] =>
    box
      .json(['check', '--since', 'HEAD', ...flags], ENV)
      .findings.map(
        (each: { rule: string; path: string }) =>
          `${each.rule} ${path.relative(box.at('.'), each.path).replaceAll('\\', '/')}`,
      );
  return { ...box, since, git: (...args: string[]) => gitIn(box.at('.'), ...args) };
}

test('old findings are left out, wherever their file or their line went', () => {
  const { since, write, git, run } = committed({ [at('tides')]: skill('Old_Tides') });
  expect(run(['check'], ENV).status).toBe(1);
  const { status, stdout } = run(['check', '--since', 'HEAD'], ENV);
  expect([status, stdout]).toEqual([0, expect.stringContaining('`HEAD` already had')]);
  write(at('tides'), skill('Old_Tides').replace('---\n', '---\nlicense: MIT\n'));
  expect(since()).toEqual([]);
  git('mv', '.dsh/skills/tides', '.dsh/skills/tide-tables');
  expect(since()).toEqual([]);
});

test('staged and untracked files count, and fail the run', () => {
  const { since, write, git, run } = committed({ [at('tides')]: skill('Old_Tides') });
  write(at('berths'), skill('New_Berths', 'Use when mooring.'));
  git('add', '-A');
  write(at('locks'), skill('New_Locks', 'Use when passing a lock.'));
  expect(since()).toEqual(['berths', 'locks'].map((name) => `skill/name-format ${at(name)}`));
  expect(run(['check', '--since', 'HEAD', '--format', 'github'], ENV)).toMatchObject({
    status: 1,
    stdout: expect.not.stringContaining('Old_Tides'),
  });
});

test('a change causes findings in a file that it did not touch', () => {
  const { since, write } = committed({
    'AGENTS.md': filler(10),
    'web/AGENTS.md': 'Run the web tests.\n'.repeat(200),
  });
  write('AGENTS.md', filler(760));
  expect(since('--rule', 'instructions/budget')).toEqual(['instructions/budget web/AGENTS.md']);
});

test('a loss that grows is reported, and one that shrinks is not', () => {
  const { since, write } = committed({ 'AGENTS.md': filler(900) });
  write('AGENTS.md', filler(899));
  expect(since()).toEqual([]);
  write('AGENTS.md', filler(901));
  expect(since()).toEqual(['instructions/budget AGENTS.md']);
});

test('deleting a file makes the text that names it a finding', () => {
  const box = committed({ 'AGENTS.md': 'Rates are in `data/rates.csv`.\n', 'data/rates.csv': '1' });
  fs.rmSync(box.at('data/rates.csv'));
  expect(box.since()).toEqual(['reference/path AGENTS.md']);
});

test('--fix mends only what is new', () => {
  const { write, run, read } = committed({ [at('old-tides')]: skill('Old_Tides') });
  write(at('new-locks'), skill('New_Locks', 'Use when passing a lock.'));
  expect(run(['check', '--since', 'HEAD', '--fix'], ENV).status).toBe(0);
  expect(read(at('new-locks'))).toContain('name: new-locks');
  expect(read(at('old-tides'))).toBe(skill('Old_Tides'));
});

test.each([
  [['--since', 'nowhere'], 'not a commit'],
  [['--since', 'HEAD', '--write-baseline', 'b.json'], 'cannot be used with'],
])('%j is refused', (flags, reason) => {
  const { status, stderr } = committed({ 'AGENTS.md': 'Be brief.' }).run(['check', ...flags], ENV);
  expect([status, stderr]).toEqual([2, expect.stringContaining(reason)]);
});

test('a path on an added line needs no evidence, unless the line is about making it', () => {
  const old = 'Notes are in `notes/old.md`.\r\n';
  const { json, write } = committed({ 'AGENTS.md': old, '.gitignore': 'out/' });
  const added = [
    'Helpers are in `src/strngs.ts`.',
    'Run python tools/seed.py first.',
    'Create `docs/plan.md`, and see `out/log.txt`.',
    'Name a file, such as `src/tides.ts`.',
    'Open `path/to/it.ts` or `owner/repo`.',
  ];
  write('AGENTS.md', `${added.join('\n')}\n${old}`);
  const { findings } = json(['check', '--since', 'HEAD'], ENV);
  expect(findings).toMatchObject([1, 2].map((line) => ({ rule: 'reference/path', line })));
  expect(json(['check'], ENV).findings).toEqual([]);
});
