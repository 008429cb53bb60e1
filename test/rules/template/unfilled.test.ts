import { expect, test } from 'vitest';
import { check } from '../check';

const AGENTS = { 'AGENTS.md': 'You work in <<cwd>>. Run `cat <<EOF` or `<<x>>`.\n' };

test('only prose counts', () => {
  expect(check(AGENTS).found).toEqual(['template/unfilled warning [dsh,codex] «<<cwd>>»']);
});

test.each([
  [undefined, 'prompts: ["AGENTS.md"]\n'],
  ['ignore: [x] # why', 'ignore: [x] # why\nprompts: ["AGENTS.md"]\n'],
  ['prompts: [a.md]\n', 'prompts: ["AGENTS.md", a.md]\n'],
  ['prompts: []\n', 'prompts: ["AGENTS.md"]\n'],
  ['prompts:\n', 'prompts: ["AGENTS.md"]\n'],
  ['prompts: a.md\n', 'prompts: ["a.md", "AGENTS.md"]\n'],
  ['prompts:\r\n  - a.md\r\n', 'prompts:\r\n  - "AGENTS.md"\r\n  - a.md\r\n'],
])('the fix names the file in the config %j', (config, text) => {
  const entries = config === undefined ? AGENTS : { ...AGENTS, 'preamble.yaml': config };
  expect(check(entries).fix('template/unfilled')).toMatchObject({ text, left: [] });
});
