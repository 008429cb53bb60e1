import { expect, test } from 'vitest';
import { withFields } from '../check';
import { checkPrompt } from '../inputs';

test('an include cycle is an error, and an unknown key a warning', () => {
  const cycle = checkPrompt('include: [b.system.md]', 'A.', {
    'b.system.md': withFields('include: [a.system.md]'),
  });
  expect(cycle.all[0]).toMatchObject({ rule: 'prompt/invalid', severity: 'error' });
  expect(cycle.all[0]!.message).toContain('cycle');
  expect(checkPrompt('budgte: 9', 'A.').found).toEqual([
    'prompt/invalid warning [prompt] «budgte»',
  ]);
});
