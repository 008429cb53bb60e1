import { expect, test } from 'vitest';
import { skill } from '../support/workspace';
import { check, TIDES, withFields } from './check';
import { GOOD, WHEN_FIELD } from './inputs';

test.each([
  ['clean', GOOD],
  ['with CRLF', GOOD.replaceAll('\n', '\r\n')],
  ['with blank lines', withFields(`\nname: tides\n\n${WHEN_FIELD}\n`)],
  ['in Chinese', skill('tides', '当用户询问潮汐时间时使用。')],
  ['with unknown keys', skill('tides', undefined, 'version: 2\npath: x\ndescription_zh: 潮汐\n')],
])('a skill %s has no finding', (_, text) => {
  expect(check({ [TIDES]: text }).found).toEqual([]);
});

test('a slash command needs no fields', () => {
  const entries = {
    '.claude/commands/ship.md': 'Ship it.\n',
    '.claude/commands/undo.md': withFields('description: Undoes the last release.'),
  };
  expect(check(entries).found).toEqual([]);
});

test('a command named skill.md is no broken skill', () => {
  expect(check({ '.claude/commands/skill.md': 'Write a skill.\n' }).found).toEqual([]);
});

test.each([
  {
    'CLAUDE.md': '@AGENTS.md\n',
    'AGENTS.md': 'A.',
    'web/CLAUDE.md': '@AGENTS.md\n',
    'web/AGENTS.md': 'B.',
  },
  { '.claude/commands/go.md': '---\nname: "Go: Now"\ndescription: Goes.\n---\nGo.' },
  { '.agents/skills/a/SKILL.md': skill('a'), 'src/sample_skills/b/SKILL.md': 'No frontmatter.' },
])('%j gives no warning', (files) => {
  expect(check(files).all.filter(({ severity }) => severity !== 'info')).toEqual([]);
});
