import { expect, test } from 'vitest';
import { checkFields, GOOD, WHEN_FIELD } from '../inputs';

test.each([
  WHEN_FIELD,
  `name:\n${WHEN_FIELD}`,
  `Name: tides\n${WHEN_FIELD}`,
  `name: 42\n${WHEN_FIELD}`,
])("%j gets the folder's name", (text) => {
  const result = checkFields(text, ['dsh']);
  expect(result.rules).toEqual(['skill/name-missing']);
  expect(result.fix('skill/name-missing')).toMatchObject({ text: GOOD, left: [] });
});
