import { expect, test } from 'vitest';
import { at, skill } from '../../support/workspace';
import { check, TIDES } from '../check';
import { GOOD } from '../inputs';

test('a name that differs from its folder can go either way', () => {
  const entries = { [TIDES]: skill('tide-chart') };
  expect(check(entries).found).toEqual(['skill/name-folder info [dsh,codex] «tide-chart»']);
  expect(check(entries).fix('skill/name-folder', 0)).toMatchObject({ text: GOOD, left: [] });
  expect(check(entries).fix('skill/name-folder', 1)).toMatchObject({
    movedTo: at('.agents/skills/tide-chart'),
    left: [],
  });
  expect(check({ 'SKILL.md': GOOD }).found).toEqual([]);
});
