import { expect, test } from 'vitest';
import { skill } from '../../support/workspace';
import { check, TIDES, withFields } from '../check';
import { checkFields, WHEN_FIELD } from '../inputs';

test.each([
  ['Use for tides: heights.', '"Use for tides: heights."'],
  ['Use for "high": it\'s C:\\tides.', `'Use for "high": it''s C:\\tides.'`],
  ['[Sea] Use for tides.', '"[Sea] Use for tides."'],
  ['Use for tides: bug #12.', '"Use for tides: bug #12."'],
])('%s is quoted safely', (value, quoted) => {
  const result = checkFields(`name: tides\ndescription: ${value}`);
  expect(result.only('skill/yaml').severity).toBe('error');
  expect(result.fix('skill/yaml')).toMatchObject({
    safe: true,
    text: skill('tides', quoted),
    left: [],
  });
});

test.each([
  'description: "Use for tides.',
  'description: "Use for "high" tides."',
  'description: Use for tides:\n  heights: all.',
  'description：Use for tides.',
  'description: Use for\n\ttides.',
])('%j is repaired only on request', (line) => {
  expect(checkFields(`name: tides\n${line}`).fix('skill/yaml')).toMatchObject({
    safe: false,
    left: [],
  });
});

test('it is a warning where every harness repairs it', () => {
  expect(checkFields('name: tides\ndescription: Use for tides: all.', ['codex']).found).toEqual([
    'skill/yaml warning [codex] «:»',
  ]);
});

test('a repeated key is named', () => {
  expect(
    checkFields(`name: tides\n${WHEN_FIELD}\n${WHEN_FIELD}`).only('skill/yaml').message,
  ).toContain('stands twice');
});

test('quoted items lack their brackets', () => {
  const fields = 'name: tides\ndescription: Use for tides.\nkeywords: ';
  const result = check({ [TIDES]: withFields(`${fields}"a", "b" # two`) }, ['dsh']);
  expect(result.only('skill/yaml').message).toContain('lacks its brackets');
  expect(result.fix('skill/yaml')).toMatchObject({
    text: withFields(`${fields}["a", "b"] # two`),
    left: [],
  });
});
