import { expect, test } from 'vitest';
import { memoryWorkspace, skill } from '../support/workspace';
import { checkDescription } from './inputs';

const [WHAT, WHEN] = ['Reads tide tables.', 'Use when asked for tide times.'];

test('the trigger rules are warnings in dsh and advice elsewhere', () => {
  expect(checkDescription(`${WHAT} ${WHEN}`).found).toEqual([
    `skill/trigger-first warning [dsh,codex] «${WHEN}»`,
  ]);
  expect(checkDescription(`${WHAT} ${WHEN}`, ['codex']).found).toEqual([
    `skill/trigger-first info [codex] «${WHEN}»`,
  ]);
  expect(checkDescription(WHAT).found).toEqual([
    `skill/trigger-missing warning [dsh,codex] «${WHAT}»`,
  ]);
  expect(checkDescription(WHAT, ['codex']).only('skill/trigger-missing').severity).toBe('info');
});

const severities = (root: string, description: string) =>
  memoryWorkspace({ [`${root}/skills/a/SKILL.md`]: skill('a', description) })
    .allFindings()
    .map(({ severity }) => severity);

test('they weigh by who is there', () => {
  const late = 'Prints tides. Use when sailing.';
  expect([severities('.dsh', late), severities('.claude', late)]).toEqual([['warning'], ['info']]);
});

test('they take words to type for a trigger', () => {
  expect(severities('.dsh', 'Use "idea-refine" or "ideate" to trigger. Refines ideas.')).toEqual(
    [],
  );
});
