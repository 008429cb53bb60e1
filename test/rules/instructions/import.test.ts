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

const LIMITS = { 'docs/limits.md': 'One ship a berth.\n' };

test.each(['codex', 'dsh', 'opencode', 'hermes', 'copilot-vscode'])('%s has no imports', (id) => {
  for (const line of ['@docs/limits.md\r', '- Limits: @./docs/limits.md']) {
    const { message } = check({ ...LIMITS, 'AGENTS.md': `Use pnpm.\n\n${line}\n` }, [id]).only(
      'instructions/import',
    );
    expect(message).toContain('will send this line as it is, and not the file');
  }
});

test.each([
  ['claude-code', { 'AGENTS.md': '@docs/limits.md\n' }],
  ['copilot', { 'AGENTS.md': '@docs/limits.md\n' }],
  [
    'codex',
    { 'AGENTS.md': 'Read @docs/limits.md before a booking.\n\n```\n@docs/limits.md\n```\n' },
  ],
  ['dsh', { 'CLAUDE.md': '@AGENTS.md\n', 'AGENTS.md': 'Use pnpm.\n' }],
])('%s loses nothing in %j', (id, entries) => {
  expect(check({ ...LIMITS, ...entries }, [id]).rules).not.toContain('instructions/import');
});

test.each([
  ['claude-code', 'CLAUDE.md', 'ports#2.md', 'ports#2.md', 'first `#`'],
  ['claude-code', 'CLAUDE.md', 'sea ports #2.md', 'sea\\ ports\\ #2.md', 'first `#`'],
  ['gemini', 'GEMINI.md', 'sea ports.md', 'sea\\ ports.md', 'first space'],
  ['copilot', 'AGENTS.md', 'sea ports.md', 'sea\\ ports.md', 'first space'],
])('%s: %s has no way to import %j', (id, path, name, typed, reason) => {
  const result = check({ [path]: `See @docs/${typed} first.\n`, [`docs/${name}`]: 'Dover.' }, [id]);
  expect(result.only('instructions/import').message).toContain(reason);
});
