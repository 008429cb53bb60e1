import { expect, test } from 'vitest';
import { check, withFields, type Entries } from '../check';

const RULE = 'reference/tool';
const agent = (fields: string, body = 'You check berth plans.\n') =>
  withFields(`name: checker\ndescription: Use when a plan needs checking.\n${fields}`, body);
const CLAUDE = '.claude/agents/checker.md';
const found = (entries: Entries, ...harnesses: string[]) =>
  check(entries, harnesses).found.filter((each) => each.startsWith(RULE));

test.each([
  ['claude-code', CLAUDE, 'tools: Read, run_shell_command', 'warning', 'tools: Read, Bash'],
  ['claude-code', CLAUDE, 'tools: read, grep', 'error', 'tools: Read, Grep'],
  ['claude-code', CLAUDE, 'disallowedTools:\n  - MultiEdit', 'warning', '- Edit'],
  [
    'claude-code',
    '.claude/skills/checker/SKILL.md',
    'allowed-tools: WebFech',
    'warning',
    'WebFetch',
  ],
  [
    'gemini',
    '.gemini/agents/checker.md',
    'tools: [glob, search_files]',
    'error',
    'glob, grep_search',
  ],
  ['qwen-code', '.qwen/agents/checker.md', 'tools: [Grep, Bash]', 'warning', 'run_shell_command'],
  ['opencode', '.opencode/agents/checker.md', 'tools:\n  Bash: false', 'warning', 'bash: false'],
  ['copilot', '.github/agents/checker.agent.md', 'tools: [read, searh]', 'warning', 'read, search'],
])('%s: %s with %j', (harness, path, fields, severity, mended) => {
  const result = check({ [path]: agent(fields) }, [harness]);
  expect(result.only(RULE).severity).toBe(severity);
  const { text, left } = result.fix(RULE);
  expect(text).toContain(mended);
  expect(left).not.toContain(RULE);
});

test.each([
  ['claude-code', CLAUDE, 'tools: Bash(git log:*, x), Task, mcp__db__query, mcp__db__* # Shell'],
  ['claude-code', CLAUDE, 'tools: "*"'],
  ['gemini', '.gemini/agents/checker.md', 'tools: [search_file_content, mcp_db_query, "mcp_*"]'],
  ['qwen-code', '.qwen/agents/checker.md', 'tools: [ReadFile, Shell, mcp__db__query]'],
  ['opencode', '.opencode/agents/checker.md', 'tools:\n  database: false\n  "db_*": false'],
  ['copilot', '.github/agents/checker.agent.md', 'tools: [Read, editFiles, db/*, problems]'],
])('%s knows the tools of %s with %j', (harness, path, fields) => {
  expect(found({ [path]: agent(fields) }, harness)).toEqual([]);
});

test('a retired tool is no slip for a new one', () => {
  const finding = check({ [CLAUDE]: agent('tools: Read, LS') }, ['claude-code']).only(RULE);
  expect(finding.message).toContain('its tools do not include `LS`.');
  expect(finding.fixes).toEqual([]);
});

test.each([
  ['claude-code', CLAUDE, 'tools: Read', 'Write the report with the Write tool.', 'Write'],
  ['claude-code', CLAUDE, 'tools: Read', 'Use `Bash` to run the tests.', 'Bash'],
  ['claude-code', CLAUDE, 'disallowedTools: Agent', '使用 Task 工具分派任务。', 'Task'],
  [
    'gemini',
    '.gemini/agents/checker.md',
    'tools: [glob]',
    'Use write_file to save it.',
    'write_file',
  ],
  ['qwen-code', '.qwen/agents/checker.md', 'tools: [Grep]', 'Call `read_file` first.', 'read_file'],
  [
    'opencode',
    '.opencode/agents/checker.md',
    'permission:\n  bash: deny',
    'Use the bash tool.',
    'bash',
  ],
])('%s: %s with %j cannot follow %j', (harness, path, fields, body, tool) => {
  expect(found({ [path]: agent(fields, body) }, harness)).toEqual([
    `${RULE} warning [${harness}] «${tool}»`,
  ]);
});

test.each([
  'Never use the Write tool.',
  'Use the Read tool instead of the Bash tool.',
  'Use the Write or Read tool.',
  'Use the Task tool, then use the Grep tool.',
  'Plan mode with TodoWrite is described below.',
  'Harden the server using PowerShell.',
  '```\nUse the Write tool.\n```',
])('%j orders nothing that is left out', (body) => {
  const text = agent('tools: Read, Agent(worker), Grep', body);
  expect(found({ [CLAUDE]: text }, 'claude-code')).toEqual([]);
});

test("another harness's tool, in a text that only others read", () => {
  const entries = { 'GEMINI.md': 'Ask with the AskUserQuestion tool.\n' };
  expect(check(entries, ['gemini']).fix(RULE).text).toBe('Ask with the ask_user tool.\n');
  const shared = { 'AGENTS.md': entries['GEMINI.md'] };
  expect(found(shared, 'codex')).toEqual([`${RULE} warning [codex] «AskUserQuestion»`]);
  expect(found(shared, 'codex', 'claude-code')).toEqual([]);
  expect(found({ 'AGENTS.md': 'Use the read_file tool of the server.\n' }, 'codex')).toEqual([]);
});
