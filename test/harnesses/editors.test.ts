// Where the harnesses of editors differ from others, and the programs that are not modelled.
import { expect, test } from 'vitest';
import { whyOf } from '../../server/src/features/reach';
import { sandbox } from '../support/sandbox';
import { at, memoryWorkspace, ROOT } from '../support/workspace';

const RULE = '.github/instructions/ts.instructions.md';
const MDC = '.cursor/rules/ts.mdc';

function judged(path: string, text: string, more: Record<string, string> = {}) {
  const { project, findings } = memoryWorkspace({ [path]: text, 'src/a.ts': '', ...more });
  const { harnesses } = whyOf(project, at(path), ROOT);
  return {
    status: (id: string) => harnesses.find(({ harness }) => harness.id === id)!.status,
    messages: findings(path).map(({ message }) => message),
  };
}

test.each([
  ['---\napplyTo: "**"\n---\nA.', 'loaded', 'loaded', undefined],
  ['---\r\napplyTo: "src/**"\r\n---\r\nA.', 'on-demand', 'on-demand', undefined],
  ['---\napplyTo: ["**"]\n---\nA.', 'loaded', 'on-demand', 'Copilot CLI takes a list'],
  ['A.', 'loaded', 'on-demand', 'Copilot CLI sends it with every request'],
])('the two Copilots on %j', (text, cli, editor, words) => {
  const { status, messages } = judged(RULE, text);
  expect([status('copilot'), status('copilot-vscode')]).toEqual([cli, editor]);
  expect(messages).toEqual(words ? [expect.stringContaining(words)] : []);
});

test("VS Code's settings switch files off", () => {
  const settings = { '.vscode/settings.json': '{ // Ours.\n "chat.useAgentsMdFile": false, }' };
  expect(judged('AGENTS.md', 'A.', settings).status('copilot-vscode')).toBe('disabled');
});

test.each([
  [MDC, '---\nalwaysApply: true\n---\nA.', 'loaded'],
  [MDC, '---\nglobs: *.ts,**/*.tsx\nalwaysApply: false\n---\nA.', 'on-demand'],
  ['.cursor/rules/ts.md', 'A.', 'unseen'],
  ['.cursorrules', 'A.', 'loaded'],
])('Cursor on %s with %j', (path, text, expected) => {
  expect(judged(path, text).status('cursor')).toBe(expected);
});

test('in VS Code 1.114, a copy of AGENTS.md is sent twice, with its cost', () => {
  const text = 'Keep every change small.\n';
  const { messages } = judged('CLAUDE.md', text, {
    'AGENTS.md': text,
    '.github/copilot-instructions.md': 'A.',
    'preamble.yaml': 'releases:\n  copilot-vscode: 1.114.0\n',
  });
  expect(messages).toEqual([
    expect.stringMatching(/^Copilot in VS Code will send 24 bytes of this text twice/),
  ]);
});

test('a role that config.toml declares needs no name in its own file', () => {
  const config = '[agents.reviewer]\ndescription = "Reviews."\nconfig_file = "agents/a.toml"\n';
  const { status, messages } = judged('~/.codex/agents/a.toml', 'model = "m"\n', {
    '~/.codex/config.toml': config,
  });
  expect([status('codex'), messages]).toEqual(['loaded', []]);
});

test("another program's file is listed as not modelled", () => {
  const { run, json } = sandbox({ '.windsurfrules': 'A.' });
  expect(json(['check']).notModelled).toHaveLength(1);
  const { stdout, stderr } = run(['check']);
  expect(stdout + stderr).toContain('Windsurf');
});
