import { expect, test } from 'vitest';
import { at } from '../../support/workspace';
import { check } from '../check';
import { filler } from '../inputs';

test('it is reported once, on the largest file', () => {
  const nested = { 'a/AGENTS.md': 'A.', 'b/AGENTS.md': 'B.' };
  expect(check({ 'AGENTS.md': filler(29_000), ...nested }).found).toEqual([]);
  expect(check({ 'AGENTS.md': filler(30_000), ...nested }).all).toMatchObject([
    {
      rule: 'instructions/near-budget',
      severity: 'info',
      harnesses: ['codex'],
      at: { path: at('AGENTS.md') },
    },
  ]);
});

test("instructions/near-budget counts the project's own limit too", () => {
  const config = { 'preamble.yaml': 'limits: {instructions: 1000}', '~/.dsh/AGENTS.md': 'Home.' };
  const rulesAt = (bytes: number) => check({ ...config, 'AGENTS.md': filler(bytes) }).rules;
  expect([900, 901, 1001].map(rulesAt)).toEqual([
    [],
    ['instructions/near-budget'],
    ['instructions/budget'],
  ]);
});
