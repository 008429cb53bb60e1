import { expect, test } from 'vitest';
import { at, memoryWorkspace } from '../../support/workspace';
import { check } from '../check';

const opened = (text: string, path = 'reply.txt') =>
  memoryWorkspace({ [path]: text }).findings(path);

test('the first placeholder of an open file offers to make it a template', () => {
  expect(opened('Greet <<customer>> in <<city>>.')).toMatchObject([
    {
      rule: 'template/offer',
      severity: 'info',
      at: { start: 6, end: 18 },
      fixes: [{ edits: [{ path: at('preamble.yaml'), text: 'templates: ["reply.txt"]\n' }] }],
    },
  ]);
});

test('a check of the project makes no offer', () => {
  expect(check({ 'reply.txt': 'Greet <<customer>>.' }).found).toEqual([]);
});

test.each([
  ['Write `<<customer>>`.', 'reply.md'],
  ['A class is an <<interface>>, and a<<b>>c shifts.', 'reply.md'],
  ['Greet <<customer>>.', 'reply.py'],
])('%j in %s gets no offer', (text, path) => expect(opened(text, path)).toEqual([]));
