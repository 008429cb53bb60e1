import { expect, test } from 'vitest';
import { meantBy } from '../../server/src/syntax/meant';

const KNOWN = ['qwen-code', 'qwenpaw', 'claude-code', 'skill/size', 'prompt/size', 'skill/yaml'];

test.each([
  ['claude', 'claude-code'],
  ['qwenpa', 'qwenpaw'],
  ['yaml', 'skill/yaml'],
  ['prompt/yml', 'skill/yaml'],
])('%s means %s', (typed, meant) => {
  expect(meantBy(typed, KNOWN)).toBe(meant);
});

test.each(['qwen', 'size', 'siz', 'skill/'])('%s fits several, so none is picked', (typed) => {
  expect(meantBy(typed, KNOWN)).toBeUndefined();
});
