import { expect, test } from 'vitest';
import { findingsOf } from '../../../server/src/features/check/findings';
import { LIMITS } from '../../../server/src/files/limits';
import { at, memoryWorkspace, skill } from '../../support/workspace';
import { check, TIDES, withFields } from '../check';

const bomb = Array.from({ length: 9 }, (_, n) => `a${n + 1}: &a${n + 1} [${`*a${n},`.repeat(9)}]`);
const SLOW_GLOB = '*a'.repeat(12);

test.each([
  ['AGENTS.md', { symlink: 'AGENTS.md' }, 'link loop'],
  ['AGENTS.md', { symlink: 'gone.md' }, 'leads nowhere'],
  ['AGENTS.md', Buffer.alloc(LIMITS.fileBytes + 1, 'x'), 'limit'],
  [TIDES, { symlink: 'SKILL.md' }, 'link loop'],
  [TIDES, withFields(`a: ${'['.repeat(100)}`), 'nested'],
  [TIDES, withFields(['a0: &a0 x', ...bomb].join('\n')), 'aliases'],
  ['a.system.md', { symlink: 'a.system.md' }, 'link loop'],
])('%s names its cause and hides no other finding', (path, entry, cause) => {
  const result = check({ [path]: entry, '.dsh/skills/b/SKILL.md': skill('B') }, ['dsh', 'codex']);
  expect(result.in(path)).toMatchObject([{ rule: 'file/limit', severity: 'error' }]);
  expect(result.in(path)[0]!.message).toContain(cause);
  expect(result.rules).toContain('skill/name-format');
});

test('a flood of @words is refused past the limit', () => {
  const { project } = memoryWorkspace({ 'GEMINI.md': '@a '.repeat(LIMITS.mentions + 1) });
  const all = findingsOf(project, at('GEMINI.md'));
  expect(all.filter(({ rule }) => rule === 'file/limit')).toMatchObject([
    { at: { start: LIMITS.mentions * 3 } },
  ]);
});

test('a project with too many files gets one finding, and a named file is still judged', () => {
  const prompts = Array.from({ length: LIMITS.agentFiles + 1 }, (_, n) => [
    `${n}.system.md`,
    '<<a>>',
  ]);
  const result = check(Object.fromEntries(prompts));
  expect(result.all).toMatchObject([{ rule: 'file/limit', at: { path: at('.') } }]);
  expect(result.findings('7.system.md')).toMatchObject([{ rule: 'template/undefined' }]);
});

test.each([
  ['preamble.yaml', `ignore: ["${SLOW_GLOB}"]`, 'dsh'],
  ['.claude/settings.json', `{"claudeMdExcludes": ["${SLOW_GLOB}"]}`, 'claude-code'],
  ['.claude/rules/a.md', withFields(`paths: ["${SLOW_GLOB}"]`), 'claude-code'],
  ['opencode.json', `{"instructions": ["${SLOW_GLOB}"]}`, 'opencode'],
  ['.github/instructions/a.instructions.md', withFields(`applyTo: "${SLOW_GLOB}"`), 'copilot'],
  ['.cursor/rules/a.mdc', withFields(`globs: "${SLOW_GLOB}"`), 'cursor'],
  ['a.system.md', withFields(`include: ["${SLOW_GLOB}"]`), 'dsh'],
])('a glob with too many wildcards in %s is refused', (path, text, harness) => {
  const entries = { [path]: text, 'CLAUDE.md': 'A.', [`${'a'.repeat(60)}b`]: '' };
  expect(
    check(entries, [harness])
      .in(path)
      .map(({ message }) => message),
  ).toContainEqual(expect.stringContaining(`at most ${LIMITS.globStars} wildcards`));
});
