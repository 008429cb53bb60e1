import { expect, test } from 'vitest';
import { check } from '../check';
import { patch } from '../inputs';

test('a patched persona has no effect under the web profile', () => {
  expect(check(patch('You are a guide.'), ['dsh']).rules).toEqual([
    'dsh/config',
    'harness/upgrade',
  ]);
});
