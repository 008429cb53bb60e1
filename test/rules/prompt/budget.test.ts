import { expect, test } from 'vitest';
import { checkPrompt } from '../inputs';

test('a prompt may fill its budget, and no more', () => {
  expect(checkPrompt('budget: 5', 'Hello').found).toEqual([]);
  expect(checkPrompt('budget: 4', 'Hello').rules).toEqual(['prompt/budget']);
});
