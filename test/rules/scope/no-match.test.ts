import { expect, test } from 'vitest';
import { withFields } from '../check';
import { checkScope } from '../inputs';

test('a glob that never matches gets the one that does', () => {
  const result = checkScope('paths: "./src/**"');
  expect(result.only('scope/no-match').message).toContain('will never send');
  expect(result.fix('scope/no-match').text).toBe(withFields('paths: "src/**"'));
});

test('a kind of file that the project lacks is no fault beside a live glob', () => {
  expect(checkScope('paths: ["**/*.ts", "**/*.tsx"]').found).toEqual([]);
});
