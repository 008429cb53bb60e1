import { expect, test } from 'vitest';
import { patchOf } from '../../../server/src/features/shared/patch';

test('a change too long to compare starts where the texts part, and says what it leaves out', () => {
  const same = 'Same.\n'.repeat(500);
  const patch = patchOf(`${same}Old.\nEnd.\n`, `${same}${'New.\n'.repeat(3000)}End.\n`);
  expect(patch?.slice(0, 3)).toEqual(['@@ -501,1 +501,3000 @@', '-Old.', '+New.']);
  expect(patch?.at(-1)).toBe('@@ lines not shown: 2,942 @@');
});

test('equal texts have no patch', () => {
  expect(patchOf('A.', 'A.')).toBeUndefined();
});

test('a change at the end of a long line is shown', () => {
  const line = 'Mind the tide. '.repeat(100);
  expect(patchOf(`${line}Old.`, `${line}New.`)?.at(-1)).toBe(`+${line}New.`);
});
