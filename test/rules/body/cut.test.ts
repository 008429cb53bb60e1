import { expect, test } from 'vitest';
import { skill } from '../../support/workspace';
import { check } from '../check';

test('dsh cuts the middle out of a long skill, and Codex nothing', () => {
  const long = skill('tides') + 'Keep every change small.\n'.repeat(3000);
  const { harnesses, message } = check({ '.agents/skills/tides/SKILL.md': long }).only('body/cut');
  expect(harnesses).toEqual(['dsh']);
  expect(message).toContain('cut the middle');
});
