import { expect, test } from 'vitest';
import { memoryWorkspace, skill } from '../support/workspace';
import { check, TIDES, type Entries } from './check';
import { checkDescription } from './inputs';

const [WHAT, WHEN] = ['Reads tide tables.', 'Use when asked for tide times.'];

test('the trigger rules are warnings where dsh is named or in use, and advice elsewhere', () => {
  expect(checkDescription(`${WHAT} ${WHEN}`, ['dsh']).found).toEqual([
    `skill/trigger-first warning [dsh] «${WHEN}»`,
  ]);
  expect(checkDescription(`${WHAT} ${WHEN}`).found).toEqual([
    `skill/trigger-first info [dsh,codex] «${WHEN}»`,
  ]);
  expect(check({ [TIDES]: skill('tides', WHAT), '~/.dsh': null }).found).toEqual([
    `skill/trigger-missing warning [dsh] «${WHAT}»`,
  ]);
  expect(checkDescription(WHAT).only('skill/trigger-missing').severity).toBe('info');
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

test('a trigger that only an assumed harness cuts off is advice', () => {
  const late = skill('tides', `${'Reads tide tables. '.repeat(30)}${WHEN}`);
  expect(check({ [TIDES]: late }).only('skill/trigger-first')).toMatchObject({
    severity: 'info',
    message: expect.stringMatching(/^dsh \(assumed\) will cut off/),
  });
  const inUse = check({ '.hermes': null, '~/.hermes/skills/tides/SKILL.md': late });
  expect(inUse.only('skill/trigger-first').severity).toBe('warning');
});

const DESCRIBED = { '~/.codex/config.toml': '[features]\nomit_skill_descriptions = false' };

function lateTriggers(root: string, count: number, others: Entries, harnesses?: string[]) {
  const skills = Array.from({ length: count }, (_, n) => [
    `${root}/skills/port-${n}/SKILL.md`,
    skill(`port-${n}`, `${'Reads tide tables. '.repeat(22)}Use when asked about port ${n}.`),
  ]);
  const { all } = check({ ...Object.fromEntries(skills), ...others }, harnesses);
  const late = all.filter(({ rule }) => rule === 'skill/trigger-first');
  return [...new Set(late.map(({ severity, message }) => `${severity}: ${message}`))];
}

test("a trigger that a catalog's budget cuts off is a warning", () => {
  expect(lateTriggers('.agents', 2, DESCRIBED, ['codex'])).toEqual([
    expect.stringMatching(/^info: The model/),
  ]);
  expect(lateTriggers('.agents', 60, DESCRIBED, ['codex'])).toEqual([
    expect.stringMatching(/^warning: Codex will cut off/),
  ]);
});

test('where a budget takes the whole description, moving the trigger saves nothing', () => {
  expect(
    lateTriggers('.claude', 4, { 'preamble.yaml': 'limits: {window: 16000}' }, ['claude-code']),
  ).toEqual([expect.stringMatching(/^info: The model/)]);
});

test('the name, the length and the trigger are checked in a skill that no harness here finds', () => {
  const text = skill('Tides', `${'Reads tide tables. '.repeat(30)}${WHEN}`);
  const { all, rules } = check({ 'CLAUDE.md': 'Be brief.', [TIDES]: text });
  expect(rules).toEqual([
    'skill/location',
    'skill/name-format',
    'skill/description-length',
    'skill/trigger-first',
  ]);
  expect(all.map(({ message }) => message).join()).not.toContain('dsh');
});
