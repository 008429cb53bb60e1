import { expect, test } from 'vitest';
import { check } from '../check';
import { GOOD } from '../inputs';

const plugin = (folder: string) => ({
  [`${folder}/.claude-plugin/plugin.json`]: '{"name": "harbour"}',
  [`${folder}/skills/tides/SKILL.md`]: GOOD,
});

test.each([
  ['kit', 'warning'],
  ['.', 'info'],
])('the CLAUDE.md of a plugin in %s gets a finding of severity %s', (folder, severity) => {
  const entries = { ...plugin(folder), [`${folder}/CLAUDE.md`]: 'Give times in UTC.\nBe brief.' };
  expect(check(entries, ['claude-code']).found).toEqual([
    `plugin/instructions ${severity} [claude-code] «Give times in UTC.»`,
  ]);
});

test("the repository's own CLAUDE.md above the plugin is left alone", () => {
  expect(check({ ...plugin('kit'), 'CLAUDE.md': 'Be brief.' }, ['claude-code']).found).toEqual([]);
});
