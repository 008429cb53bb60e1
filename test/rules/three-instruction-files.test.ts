import { expect, test } from 'vitest';
import { overridesOf } from '../../server/src/features/editing/overrides';
import { at } from '../support/workspace';
import { check } from './check';

const FILES = {
  'AGENTS.md': 'Shared.\n',
  'AGENTS.override.md': 'Mine.\n',
  'CLAUDE.md': 'Brief.\n',
};
const HARNESSES = ['codex', 'claude-code', 'opencode'];

test('each harness gets the advice that holds for it', () => {
  expect(
    check(FILES, HARNESSES)
      .in('AGENTS.md')
      .map(({ message }) => message),
  ).toEqual([
    'Codex will never read this file: AGENTS.override.md is read in its place. Copy its text into AGENTS.override.md.',
    'Claude Code will not read this file: AGENTS.md is only a fallback, and CLAUDE.md turns it off. Import it in CLAUDE.md.',
  ]);
});

test('following the advice settles every finding on the file', () => {
  const mended = { 'AGENTS.override.md': 'Mine.\r\n\r\nShared.\r\n', 'CLAUDE.md': '@AGENTS.md\n' };
  expect(check({ ...FILES, ...mended }, HARNESSES).in('AGENTS.md')).toEqual([]);
});

test('a lens names the harness in which it holds', () => {
  const { project } = check(FILES, HARNESSES);
  const titles = (name: string) => overridesOf(project, at(name)).map(({ title }) => title);
  expect(titles('CLAUDE.md')).toEqual([
    'Overridden by AGENTS.md (OpenCode)',
    'Overrides AGENTS.md (Claude Code)',
  ]);
  expect(titles('AGENTS.md')[0]).toBe(
    'Overridden by AGENTS.override.md (Codex) and CLAUDE.md (Claude Code)',
  );
});
