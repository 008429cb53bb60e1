import { expect, test } from 'vitest';
import { check } from '../check';
import { filler } from '../inputs';

test('two cut points are two findings', () => {
  const { all } = check({ 'AGENTS.md': filler(70_000) });
  expect(all.map(({ rule, harnesses }) => [rule, harnesses])).toEqual([
    ['instructions/budget', ['codex']],
    ['instructions/budget', ['dsh']],
  ]);
  expect(all[0]!.at).toMatchObject({ start: 32_768, end: 69_999 });
});

test('the range runs from the first byte lost to the end of its line', () => {
  const { all } = check({ 'AGENTS.md': 'Be brief.\n'.repeat(4000) });
  expect(all[0]!.at).toMatchObject({ start: 32_768, end: 32_769 });
});

test('a loss from many folders is one finding that names the first', () => {
  const nested = Object.fromEntries(
    ['a', 'b', 'c'].map((name) => [`${name}/AGENTS.md`, filler(40_000)]),
  );
  const result = check({ 'AGENTS.md': filler(30_000), ...nested }, ['dsh']);
  expect(result.only('instructions/budget').message).toContain(
    'when started in `a` (and in 2 more)',
  );
});

test('the range starts at the first byte lost, whatever the script', () => {
  const result = check({ 'AGENTS.md': `${'潮'.repeat(10_922)}ab尾` }, ['codex']);
  expect(result.found).toEqual(['instructions/budget warning [codex] «尾»']);
});

test("a team's limit counts the project's chain, and not the home", () => {
  const result = check({
    'preamble.yaml': 'limits: {instructions: 100}',
    '~/.dsh/AGENTS.md': filler(500),
    'AGENTS.md': filler(60),
    'web/AGENTS.md': `${filler(40)}Past.`,
  });
  expect(result.found).toEqual(['instructions/budget warning [dsh,codex] «Past.»']);
});
