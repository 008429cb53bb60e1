import { expect, test } from 'vitest';
import { check } from '../check';

test('a file that can import gets the import', () => {
  const result = check({ 'CLAUDE.md': 'AGENTS.md', 'AGENTS.md': 'Use pnpm.' }, ['claude-code']);
  expect(result.found).toContain('file/link-as-text warning [claude-code] «AGENTS.md»');
  expect(result.in('CLAUDE.md')).toHaveLength(1);
  expect(result.fix('file/link-as-text')).toMatchObject({ text: '@AGENTS.md', left: [] });
});

test('any other is to be a link or a copy', () => {
  const result = check({ 'AGENTS.md': 'docs/rules.md\n', 'docs/rules.md': 'Use pnpm.' });
  expect(result.found).toEqual(['file/link-as-text warning [dsh,codex] «docs/rules.md»']);
  expect(result.all).toMatchObject([
    { message: expect.stringContaining('a real link'), fixes: [] },
  ]);
});

test.each([
  'docs/gone.md',
  'Read docs/rules.md',
  'docs/rules.md\nBe brief.',
  { symlink: 'docs/rules.md' },
])('%j is no such link', (entry) => {
  expect(check({ 'AGENTS.md': entry, 'docs/rules.md': 'Use pnpm.' }).found).toEqual([]);
});
