import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { skill } from '../../support/workspace';
import { repository } from '../../support/repository';

const FOLDER = '.agents/skills/tides';
const TIDES = `${FOLDER}/SKILL.md`;
const FILES = {
  'AGENTS.md': 'Be plain.\n',
  'web/AGENTS.md': 'Keep components small.\n',
  'docs/index.txt': 'Pages.\n',
  [TIDES]: skill('tides'),
};

function moved(from: string, to: string, files: Record<string, string> = FILES) {
  const repo = repository(files);
  fs.mkdirSync(path.dirname(repo.at(to)), { recursive: true });
  fs.renameSync(repo.at(from), repo.at(to));
  return repo;
}

test.runIf(process.platform === 'linux').each([
  [TIDES, `${FOLDER}/skill.md`, 'must be named `SKILL.md`'],
  ['AGENTS.md', 'agents.md', 'must be named exactly `AGENTS.md`'],
])('%s renamed to %s is lost, even with other text', (from, to, reason) => {
  const repo = moved(from, to);
  repo.write(to, `${repo.read(to)}More.\n`);
  expect(repo.diff({ harness: 'dsh' })).toMatchObject({
    losses: 1,
    targets: [
      { changes: [{ change: 'lost', path: repo.at(to), reason: expect.stringContaining(reason) }] },
    ],
  });
  expect(repo.run('HEAD', '--fail-on-loss').status).toBe(1);
});

test.each([
  [TIDES, 'skills/tides/SKILL.md', 'looks for skills in'],
  [TIDES, '.agents/skills/sea/tides/SKILL.md', 'lies too deep'],
  [TIDES, `${TIDES}.bak`, 'does not find it'],
  ['AGENTS.md', 'AGENT.md', 'must be named exactly `AGENTS.md`'],
  ['AGENTS.md', 'docs/rules.md', 'does not read this file'],
  ['AGENTS.md', 'docs/AGENTS.md', 'when the agent works on a file in `docs`'],
])('%s moved to %s is lost, with the reason', (from, to, reason) => {
  const repo = moved(from, to);
  const { losses, targets } = repo.diff({ harness: 'dsh' });
  expect(targets[0]?.changes[0]).toMatchObject({
    change: 'lost',
    oldPath: repo.at(from),
    path: repo.at(to),
    reason: expect.stringContaining(reason),
  });
  expect(losses).toBe(1);
});

test('a skill that left its root is known by its name, after an edit', () => {
  const repo = moved(FOLDER, 'attic/old');
  repo.write('attic/old/SKILL.md', `${skill('tides')}More.\n`);
  expect(repo.diff({ harness: 'dsh' }).losses).toBe(1);
});

test('a deleted skill is not taken for a new one beside it', () => {
  const repo = repository(FILES);
  repo.remove(FOLDER);
  repo.write('.agents/skills/winds/SKILL.md', skill('winds'));
  expect(repo.diff({ harness: 'dsh' }).targets[0]?.changes).toMatchObject([
    { change: 'added', name: 'winds' },
    { change: 'removed', name: 'tides' },
  ]);
});

test.each([
  ['dsh', FOLDER, '.agents/skills/tide-tables'],
  ['dsh', FOLDER, '.dsh/skills/tides'],
  ['codex', 'web', 'apps/site'],
])('%s gets the same with %s renamed to %s', (harness, from, to) => {
  expect(moved(from, to).diff({ harness }).targets).toEqual([]);
});

test('a harness that tells the model the path sees one change', () => {
  expect(moved(FOLDER, `${FOLDER}-2`).diff({ harness: 'codex' }).targets).toMatchObject([
    {
      changes: [{ change: 'changed', name: 'tides', reason: 'The model is told its path.' }],
      totals: [{ bytes: 2 }, { bytes: 2 }],
    },
  ]);
});

test('a renamed prompt file is no change', () => {
  const repo = moved('a.system.md', 'prompts/b.system.md', { 'a.system.md': 'Hello.\n' });
  expect(repo.diff().targets).toEqual([]);
});

test('a link that a rename left dangling loses the skill', () => {
  const repo = repository({ ...FILES, '.claude/skills/.keep': '' });
  fs.symlinkSync(`../../${FOLDER}`, repo.at('.claude/skills/tides'), 'dir');
  repo.git('add', '-A');
  repo.git('commit', '-m', 'Link');
  fs.renameSync(repo.at(FOLDER), repo.at(`${FOLDER}-2`));
  expect(repo.diff({ harness: 'claude-code' }).losses).toBe(1);
  fs.unlinkSync(repo.at('.claude/skills/tides'));
  fs.symlinkSync(`../../${FOLDER}-2`, repo.at('.claude/skills/tides'), 'dir');
  expect(repo.changes({ harness: 'claude-code' })).toEqual([]);
});
