import { expect, test } from 'vitest';
import { skill } from '../../support/workspace';
import { check, withFields } from '../check';

const inPlugin = (body: string, others = {}) =>
  check({
    '.claude-plugin/plugin.json': '{"name":"kit"}',
    'skills/tide-table/SKILL.md': skill('tide-table'),
    'commands/go.md': withFields('description: Goes.', `${body}\n`),
    ...others,
  });

test('a slip gets the skill that exists', () => {
  const result = check({
    'AGENTS.md': 'Start with `/tide-tables`.',
    '.agents/skills/tide-table/SKILL.md': skill('tide-table'),
  });
  expect(result.found).toEqual(['reference/name warning [dsh,codex] «tide-tables»']);
  expect(result.fix('reference/name')).toMatchObject({
    text: 'Start with `/tide-table`.',
    left: [],
  });
});

test("a name in the plugin's own namespace is reported once", () => {
  const { all, textAt } = inPlugin('Run `/kit:tide`, and `/kit:tide` again.');
  expect(all).toMatchObject([
    {
      rule: 'reference/name',
      severity: 'warning',
      fixes: [{ edits: [{ text: 'kit:tide-table' }] }],
    },
  ]);
  expect(textAt(all[0]!.at)).toBe('kit:tide');
});

test("a workflow and another plugin's command are left alone", () => {
  expect(inPlugin('Run `/kit:scan`.', { 'workflows/scan.js': '' }).found).toEqual([]);
  expect(inPlugin('Run `/other:tide`.').found).toEqual([]);
});

test('a route is no skill', () => {
  const entries = {
    'AGENTS.md': 'The `/health` route answers.',
    '.agents/skills/heal/SKILL.md': skill('heal'),
  };
  expect(check(entries).found).toEqual([]);
});
