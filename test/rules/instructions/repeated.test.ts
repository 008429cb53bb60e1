import { expect, test } from 'vitest';
import { at } from '../../support/workspace';
import { check, type Entries } from '../check';

const inCopilot = (claude: Entries[string]) =>
  check({ 'AGENTS.md': 'Use pnpm.', 'CLAUDE.md': claude }, ['copilot-vscode']);

test('a copy is marked, and links to the file that was sent first', () => {
  const result = check({ 'AGENTS.md': 'Use pnpm.', 'web/AGENTS.md': 'Use pnpm.' }, ['codex']);
  expect(result.found).toEqual(['instructions/repeated info [codex] «Use pnpm.»']);
  expect(result.in('web/AGENTS.md')).toMatchObject([
    { message: expect.stringContaining('9 bytes'), related: [{ at: { path: at('AGENTS.md') } }] },
  ]);
});

test('a passage counts from 300 bytes', () => {
  const sharing = (bytes: number) => {
    const passage = '潮'.repeat(99).padEnd(99 + bytes - 297, 'x');
    return check({ 'AGENTS.md': `Root.\n${passage}`, 'web/AGENTS.md': `Web.\n${passage}` }, [
      'codex',
    ]);
  };
  expect(sharing(299).found).toEqual([]);
  expect(sharing(300).in('web/AGENTS.md')).toMatchObject([
    { rule: 'instructions/repeated', at: { start: 5, end: 107 } },
  ]);
});

test('a link is sent once, and so is a copy in VS Code or one that another harness reads', () => {
  expect(inCopilot('Use pnpm.').found).toEqual([]);
  expect(inCopilot({ symlink: 'AGENTS.md' }).found).toEqual([]);
  const copies = { 'AGENTS.md': 'Use pnpm.', 'CLAUDE.md': 'Use pnpm.' };
  expect(check(copies, ['codex', 'claude-code']).found).toEqual([]);
});

test('the severity follows the cost, whether the text is copied or imported', () => {
  const severityOf = (lines: number, isImport: boolean) => {
    const text = Array.from({ length: lines }, (_, n) => `Keep harbour ${n} tidy.`).join('\n');
    const entries = { 'AGENTS.md': text, 'CLAUDE.md': isImport ? '@AGENTS.md' : `${text}\nMore.` };
    return check(entries, ['copilot']).only('instructions/repeated').severity;
  };
  expect([severityOf(16, false), severityOf(16, true)]).toEqual(['info', 'info']);
  expect([severityOf(300, false), severityOf(300, true)]).toEqual(['warning', 'warning']);
});
