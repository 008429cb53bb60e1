import { expect, test } from 'vitest';
import { memoryWorkspace, skill } from '../../support/workspace';
import { check, withFields } from '../check';
import { checkFields, checkInClaude, WHEN_FIELD } from '../inputs';

test.each([
  ['user_invocable', 'user-invocable'],
  ['user-invokable', 'user-invocable'],
  ['Allowed_Tools', 'allowed-tools'],
])('%s is a near miss', (key, meant) => {
  const result = checkInClaude(`name: tides\n${WHEN_FIELD}\n${key}: true`);
  expect(result.found).toEqual([`skill/field warning [claude-code] «${key}»`]);
  expect(result.fix('skill/field').text).toContain(`\n${meant}: true`);
});

test('a spelling that drops the skill is one error with a fix', () => {
  const result = checkFields(`name: tides\n${WHEN_FIELD}\nuserInvocable: true`);
  expect(result.found).toEqual(['skill/field error [dsh] «userInvocable»']);
  expect(result.fix('skill/field').left).toEqual([]);
});

test('a bad value is an error where it drops the skill, else a warning', () => {
  const text = `name: tides\n${WHEN_FIELD}\nuser-invocable: flase`;
  expect(checkFields(text).found).toEqual(['skill/field error [dsh] «flase»']);
  expect(checkInClaude(text).found).toEqual(['skill/field warning [claude-code] «flase»']);
  expect(checkInClaude(text).fix('skill/field').text).toContain('user-invocable: false');
});

test("the specification's limits are advice", () => {
  const extra = `compatibility: ${'a'.repeat(501)}\nallowed-tools: [Read]\n`;
  const { allFindings } = memoryWorkspace({
    '.agents/skills/a/SKILL.md': skill('a', undefined, extra),
  });
  expect(allFindings().map(({ rule, severity }) => `${rule} ${severity}`)).toEqual([
    'skill/field info',
    'skill/field info',
  ]);
});

test.each([
  ['[mac]', 'mac', 'never list this skill'],
  ['[linux, osx]', 'osx', 'not list this skill there'],
  ['linux, macos', 'linux, macos', 'never list this skill'],
  ['[claude-code, codex]', 'claude-code', 'never list this skill'],
  ['[macos, win, termux]', undefined, undefined],
])('Hermes with `platforms: %s`', (value, marked, effect) => {
  const text = withFields(`name: tides\ndescription: Use for tides.\nplatforms: ${value}`);
  const { all, textAt } = check({ '~/.hermes/skills/tides/SKILL.md': text }, ['hermes']);
  expect(all.map(({ at, message }) => [textAt(at), message])).toEqual(
    marked ? [[marked, expect.stringContaining(effect)]] : [],
  );
});

test('`agent` needs `context: fork` in Claude Code', () => {
  const text = withFields('name: tides\ndescription: Use for tides.\nagent: Explore');
  const fixed = check({ '.claude/skills/tides/SKILL.md': text }, ['claude-code']).fix(
    'skill/field',
  );
  expect(fixed).toMatchObject({ text: text.replace('agent', 'context: fork\nagent'), left: [] });
});
