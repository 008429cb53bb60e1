import { expect, test } from 'vitest';
import { check } from '../check';
import { patch } from '../inputs';

test('a patched persona should hold no working rules', () => {
  const result = check(patch('You are a guide. Always run the tests.'), ['dsh'], {
    options: { profile: 'headless' },
  });
  expect(result.rules).toEqual(['harness/upgrade', 'dsh/persona-discipline']);
});
