import { expect, test } from 'vitest';
import { skill } from '../../support/workspace';
import { check, TIDES } from '../check';
import { GOOD } from '../inputs';

const inPlugin = (body: string) =>
  check(
    {
      'kit/.claude-plugin/plugin.json': '{"name": "harbour"}',
      'kit/skills/tides/SKILL.md': GOOD + body,
      'kit/charts.md': '',
      'ports.md': '',
    },
    ['claude-code'],
  );

test.each([
  ['See [ports](../../../ports.md).', '../../../ports.md'],
  ['Read ${CLAUDE_PLUGIN_ROOT}/../ports.md first.', '${CLAUDE_PLUGIN_ROOT}/../ports.md'],
])('%s leaves the plugin', (body, marked) => {
  expect(inPlugin(body).found).toEqual([`plugin/outside warning [claude-code] «${marked}»`]);
});

test('a file gets one finding, which counts its paths', () => {
  const { only } = inPlugin('See [a](../../../ports.md) and [b](../../../ports.md).');
  expect(only('plugin/outside').message).toContain('2 such paths');
});

test.each(['See [charts](../../charts.md).', '```\n[ports](../../../ports.md)\n```'])(
  '%j is fine',
  (body) => {
    expect(inPlugin(body).found).toEqual([]);
  },
);

test('a skill without a plugin keeps only the skills beside it', () => {
  const linking = (path: string, target: string) =>
    check({
      [path]: `${GOOD}See [it](${target}).`,
      'skills/ebb/SKILL.md': skill('ebb', 'Use for low water.'),
      'ports.md': '',
    }).rules;
  expect(linking('skills/tides/SKILL.md', '../../ports.md')).toEqual(['plugin/outside']);
  expect(linking('skills/tides/SKILL.md', '../ebb/SKILL.md')).toEqual([]);
  expect(linking(TIDES, '../../../ports.md')).toEqual([]);
});
