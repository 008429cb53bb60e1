import { expect, test } from 'vitest';
import { check } from '../check';

test('an override file hides its neighbour', () => {
  const { found } = check({ 'AGENTS.md': 'Use pnpm.', 'AGENTS.override.md': 'Use npm.' }, [
    'codex',
  ]);
  expect(found).toEqual(['instructions/overridden warning [codex] «Use pnpm.»']);
});

test.each(['Use pnpm.', '@AGENTS.md\nBe brief.', { symlink: 'AGENTS.md' }])(
  'CLAUDE.md as %j loses nothing',
  (entry) => {
    expect(check({ 'AGENTS.md': 'Use pnpm.', 'CLAUDE.md': entry }).found).toEqual([]);
  },
);
