import { expect, test } from 'vitest';
import { withFields } from '../check';
import { checkScope } from '../inputs';

test('`globs` becomes `paths`', () => {
  expect(checkScope('globs: src/**').fix('scope/key').text).toBe(withFields('paths: src/**'));
});
