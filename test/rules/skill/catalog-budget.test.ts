import { expect, test } from 'vitest';
import { skill } from '../../support/workspace';
import { check } from '../check';

function withSkills(count: number, config = '') {
  const skills = Array.from({ length: count }, (_, n) => [
    `.claude/skills/port-${n}/SKILL.md`,
    skill(`port-${n}`, `Use when asked about port ${n}.${' Reads tide tables.'.repeat(24)}`),
  ]);
  const entries = { ...Object.fromEntries(skills), 'preamble.yaml': config };
  return check(entries, ['claude-code']).all.filter(({ rule }) => rule === 'skill/catalog-budget');
}

test('a list over its budget is reported once, on a skill', () => {
  expect(withSkills(80)).toMatchObject([
    {
      severity: 'warning',
      harnesses: ['claude-code'],
      at: { path: expect.stringMatching(/SKILL\.md$/) },
    },
  ]);
});

test("a short list fits, unless the model's window is small", () => {
  expect(withSkills(4)).toEqual([]);
  expect(withSkills(4, 'limits: {window: 16000}')).toHaveLength(1);
});
