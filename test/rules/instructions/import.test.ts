import { expect, test } from 'vitest';
import { check } from '../check';

test('a missing path is reported, and backticks settle it', () => {
  const result = check({ 'CLAUDE.md': 'Read @docs/gone.md first.\n' });
  expect(result.found).toEqual(['instructions/import warning [claude-code] «@docs/gone.md»']);
  expect(result.fix('instructions/import')).toMatchObject({
    text: 'Read `@docs/gone.md` first.\n',
    left: [],
  });
});

test('a mention is no import in Claude Code', () => {
  expect(check({ 'CLAUDE.md': 'Ask @ada about @types/node, or a@example.com.\n' }).found).toEqual(
    [],
  );
});
