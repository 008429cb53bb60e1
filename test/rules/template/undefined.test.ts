import { expect, test } from 'vitest';
import { checkPrompt } from '../inputs';

test('it offers the nearest name', () => {
  const result = checkPrompt(
    'variables: {persona: a guide}',
    'You are <<presona>>, <<persona>>.\n',
  );
  expect(result.found).toEqual(['template/undefined error [prompt] «<<presona>>»']);
  expect(result.fix('template/undefined').left).toEqual([]);
});
