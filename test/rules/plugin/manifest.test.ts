import { expect, test } from 'vitest';
import { at } from '../../support/workspace';
import { check } from '../check';
import { GOOD } from '../inputs';

const withManifest = (text: string) =>
  check({ '.claude-plugin/plugin.json': text, 'extra/tides/SKILL.md': GOOD }, ['claude-code']);

test('a path that loads nothing is marked', () => {
  const { only, textAt } = withManifest('{"name": "harbour", "skills": "./extras"}');
  expect(textAt(only('plugin/manifest').at)).toBe('"./extras"');
});

test('broken JSON is an error', () => {
  expect(withManifest('{"name": "harbour",').only('plugin/manifest')).toMatchObject({
    severity: 'error',
    harnesses: ['claude-code'],
    at: { path: at('.claude-plugin/plugin.json') },
  });
});

test.each(['"./extra"', '["./extra/"]'])('`skills` may be %s', (value) => {
  expect(withManifest(`{"name": "harbour", "skills": ${value}}`).found).toEqual([]);
});
