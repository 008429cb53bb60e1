import fs from 'node:fs';
import { expect, test } from 'vitest';
import { skill } from '../support/workspace';
import { commitAll, repository } from '../support/repository';

test('ignored files and those outside the repository are no changes', () => {
  const repo = repository({
    'CLAUDE.md': 'A.\n',
    '.gitignore': 'CLAUDE.local.md\n.claude/skills/mine/\n',
  });
  repo.write('CLAUDE.local.md', 'Mine.\n');
  repo.write('.claude/skills/mine/SKILL.md', skill('mine'));
  repo.write('~/.claude/CLAUDE.md', 'Home.\n');
  repo.write('../CLAUDE.md', 'Above.\n');
  expect(repo.changes({ harness: 'claude-code' })).toEqual([]);
  repo.write('.claude/skills/ours/SKILL.md', skill('ours', 'Use it.'));
  expect(repo.changes({ harness: 'claude-code' })).toEqual(['added ours 13']);
});

test('in a home that lies in the repository, only tracked files change', () => {
  const repo = repository({ 'AGENTS.md': 'A.\n', 'me/.codex/AGENTS.md': 'Home.\n' });
  repo.write('me/.codex/skills/mine/SKILL.md', skill('mine'));
  repo.write('me/.codex/AGENTS.md', 'Home too.\n');
  expect(repo.changes({ home: repo.at('me') })).toEqual(['changed me/.codex/AGENTS.md 4']);
});

test.each(['config', 'attributes'])('a CRLF checkout by %s is no change', (way) => {
  const repo = repository({ 'AGENTS.md': 'A.\nB.\n' });
  repo.write('AGENTS.md', 'A.\r\nB.\r\n');
  expect(repo.changes()).toEqual(['changed AGENTS.md 2']);
  if (way === 'config') repo.git('config', 'core.autocrlf', 'true');
  else repo.write('.gitattributes', '*.md text eol=crlf\n');
  expect(repo.changes()).toEqual([]);
  repo.write('AGENTS.md', 'A.\r\nB.\r\nC.\r\n');
  expect(repo.changes()).toEqual(['changed AGENTS.md 4']);
});

test('a link leads to its target as that was', () => {
  const repo = repository({ '说明 one.md': 'A.\n' });
  fs.symlinkSync('说明 one.md', repo.at('AGENTS.md'));
  repo.git('add', '-A');
  repo.git('commit', '-m', 'Link');
  repo.git('tag', '-a', 'v1', '-m', 'One');
  repo.write('说明 one.md', 'A. B.\n');
  expect(repo.changes({ ref: 'v1' })).toEqual(['changed AGENTS.md 3']);
});

test('a submodule is read at the commit that the revision names', () => {
  const repo = repository({ 'AGENTS.md': 'A.\n' });
  repo.write('.agents/skills/tides/SKILL.md', skill('tides'));
  commitAll(repo.at('.agents/skills'));
  repo.git('add', '-A');
  repo.git('commit', '-m', 'Add skills');
  expect(repo.changes()).toEqual([]);
  repo.write('.agents/skills/winds/SKILL.md', skill('winds'));
  expect(repo.changes()).toEqual([expect.stringMatching(/^added winds/)]);
});

test('what a sparse checkout leaves out is not removed', () => {
  const repo = repository({ 'AGENTS.md': 'A.\n', '.agents/skills/tides/SKILL.md': skill('tides') });
  repo.git('sparse-checkout', 'set', 'web');
  expect(fs.existsSync(repo.at('.agents'))).toBe(false);
  expect(repo.changes()).toEqual([]);
});

test('nothing that the repository names is run, and nothing is written', () => {
  const repo = repository({ 'AGENTS.md': 'A.\n', '.gitattributes': '*.md filter=own diff=own\n' });
  const command = `touch '${repo.at('ran').replaceAll('\\', '/')}'`;
  const keys = 'core.fsmonitor core.pager filter.own.clean filter.own.smudge diff.own.textconv';
  for (const key of keys.split(' ')) repo.git('config', key, command);
  repo.write('AGENTS.md', 'A.\r\nB.\r\n');
  const index = fs.readFileSync(repo.at('.git/index'));
  expect(repo.changes()).toEqual(['changed AGENTS.md 5']);
  expect(fs.existsSync(repo.at('ran'))).toBe(false);
  expect(fs.readFileSync(repo.at('.git/index'))).toEqual(index);
  // The same settings do run for an ordinary command.
  repo.git('status');
  expect(fs.existsSync(repo.at('ran'))).toBe(true);
});

test('a file that the clone lacks stops the diff', () => {
  const repo = repository({ 'AGENTS.md': 'A.\n' });
  const id = repo.git('rev-parse', 'HEAD:AGENTS.md').trim();
  repo.remove(`.git/objects/${id.slice(0, 2)}/${id.slice(2)}`);
  repo.write('AGENTS.md', 'B.\n');
  expect(() => repo.diff()).toThrow(/missing object .*AGENTS\.md/);
});
