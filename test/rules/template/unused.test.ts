import { expect, test } from 'vitest';
import { withFields } from '../check';
import { checkPrompt } from '../inputs';

test('a variable that nothing uses can be removed', () => {
  const result = checkPrompt('variables:\n  tone: calm\n  city: Dover', 'In <<city>>.\n');
  expect(result.found).toEqual(['template/unused info [prompt] «tone»']);
  expect(result.fix('template/unused').left).toEqual([]);
});

test('one prompt that uses a shared variable is enough', () => {
  const others = {
    'shared.md': withFields('variables: {tone: calm}', ''),
    'b.system.md': withFields('include: [shared.md]', 'Be <<tone>>.\n'),
  };
  expect(checkPrompt('include: [shared.md]', 'Hello.\n', others).found).toEqual([]);
});
