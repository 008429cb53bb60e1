import fs from 'node:fs';
import { expect, test } from 'vitest';
import { sandbox } from '../support/sandbox';

test('init shows the evidence, and writes only what the project itself shows', () => {
  const { run, read } = sandbox({ 'CLAUDE.md': 'a', 'AGENTS.md': 'b', '~/.dsh/AGENTS.md': 'c' });
  const { status, stdout } = run(['init']);
  expect(status).toBe(0);
  expect(stdout).toMatch(/^claude-code +The project has CLAUDE\.md\.\ndsh +~\/\.dsh is on this/);
  expect(stdout).toMatch(/^codex +It is assumed, because of AGENTS\.md\./m);
  expect(read('preamble.yaml')).toBe('harnesses: [claude-code]\n');
  expect(run(['init', '--harness', 'codex', '--harness', 'cursor']).status).toBe(0);
  expect(read('preamble.yaml')).toBe('harnesses: [codex, cursor]\n');
});

test('init writes no assumption', () => {
  const { run, at } = sandbox({ 'AGENTS.md': 'b' });
  expect(run(['init'])).toMatchObject({ status: 2, stderr: expect.stringContaining('--harness') });
  expect(fs.existsSync(at('preamble.yaml'))).toBe(false);
});

test('--no-home gives why and cost the harnesses and the files of a machine without homes', () => {
  const { json } = sandbox({ 'CLAUDE.md': 'a', '~/.claude/CLAUDE.md': 'b', '~/.dsh/x': '' });
  const costs = (...flags: string[]) =>
    json(['cost', ...flags]).harnesses.map(
      ({ harness, parts }: { harness: string; parts: [] }) => `${harness} ${parts.length}`,
    );
  expect(costs()).toEqual(['dsh 1', 'claude-code 2']);
  expect(costs('--no-home')).toEqual(['claude-code 1']);
  const { files } = json(['why', '--no-home']);
  expect(files).toHaveLength(1);
  expect(files[0].harnesses.filter(({ applies }: { applies: boolean }) => applies)).toMatchObject([
    { harness: 'claude-code' },
  ]);
});
