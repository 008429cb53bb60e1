// Texts that a harness lists, and then sends otherwise than they were written.
import { describe, expect, test } from 'vitest';
import { check, withFields } from '../rules/check';
import { skill } from '../support/workspace';

describe('a command that Claude Code may not run', () => {
  const SKILL = '.claude/skills/tides/SKILL.md';
  const withCommand = (command: string, tools = '') => ({
    [SKILL]: withFields(
      `name: tides\ndescription: Use when the user asks about tides.\nallowed-tools: ${tools}`,
      `State: !\`${command}\`\n`,
    ),
  });
  const denied = (entries) =>
    check(entries, ['claude-code']).found.filter((line) => line.includes('not-allowed'));

  test('laurigates/claude-plugins#1205: `allowed-tools` names another program', () => {
    const files = { 'CLAUDE.md': 'Use pnpm.\n', 'tools/state.mjs': '' };
    const command = 'node tools/state.mjs';
    expect(check({ ...files, ...withCommand(command, 'Bash(tidectl *)') }).found).toEqual([
      'body/command-not-allowed warning [claude-code] «!`node tools/state.mjs`»',
    ]);
    const mended = withCommand(command, `Bash(tidectl *), Bash(${command})`);
    expect(check({ ...files, ...mended }).found).toEqual([]);
  });

  // Each row of the two tables was put to 2.1.358.
  test.each([
    ['git status'],
    ['git branch --show-current'],
    ['git config --get user.name'],
    ['node --version'],
    ['ls | xargs wc -l'],
    ['[ -f a.txt ] && echo y'],
    ['if true; then echo y; fi'],
    ['ls # node x'],
    ['ls &>/dev/null'],
    ['wc -l < a.txt'],
    ['LANG=C ls'],
    ['echo $HOME'],
    ["echo '$(pwd)'"],
    ['echo "a $(pwd)"'],
    ['echo $((1+1))'],
    ['grep /api/x a.txt'],
    ['test -f ../home/x'],
    ['echo $(pwd)', 'Bash'],
    ['tidectl', 'Bash(tidectl *)'],
    ['tidectl a', 'Read Bash(tidectl:*)'],
    ['tidectl a', '[Read, "Bash(tidectl *)"]'],
    ['tidectl t.mjs', 'Bash(tidectl *.mjs)'],
    ['tidectl a 2>/dev/null || echo no', 'Bash(tidectl *)'],
    ['tidectl a 2>&1', 'Bash(tidectl a)'],
    ['timeout 5 tidectl a', 'Bash(tidectl *)'],
    ['tidectl $(pwd)', 'Bash(tidectl $(pwd))'],
    ['tidectl ${CLAUDE_SKILL_DIR}/x', 'Bash(tidectl ${CLAUDE_SKILL_DIR}/*)'],
  ])('%s runs', (command, tools?: string) => {
    expect(denied(withCommand(command, tools))).toEqual([]);
  });

  test.each([
    ['gh pr diff'],
    ['git add a.txt'],
    ['git branch foo'],
    ['git -C . status'],
    ['ls && node t.mjs'],
    ['ls | xargs node'],
    ['sed -i s/a/b/ a.txt'],
    ['echo hi > b.txt'],
    ['echo $FOO'],
    ['echo "$(pwd)"'],
    ['(ls)'],
    ['cat ~/x', 'Bash(cat *)'],
    ['tidectl $(pwd)', 'Bash(tidectl *)'],
    ['FOO=1 tidectl a', 'Bash(tidectl *)'],
    ['tidectl a && bash t.sh', 'Bash(tidectl *)'],
    ['tidectl a', 'Bash(tidectl)'],
    ['tidectl a', 'bash(tidectl *)'],
    ['tidectl a', 'Bash(x *, tidectl *)'],
    ['tidectl t.mjs', 'Bash(tidectl t:*)'],
    ['tidectl t.mjs', 'Bash(tidectl t.mj?)'],
    ['tidectl "${CLAUDE_SKILL_DIR}/x"', 'Bash(tidectl ${CLAUDE_SKILL_DIR}/*)'],
  ])('%s does not', (command, tools?: string) => {
    expect(denied(withCommand(command, tools))).toEqual([
      `body/command-not-allowed warning [claude-code] «!\`${command}\`»`,
    ]);
  });

  test("the project's rule leaves an info, also where a subfolder has instructions", () => {
    const entries = {
      ...withCommand('tidectl now'),
      'app/CLAUDE.md': 'Use pnpm.\n',
      '.claude/settings.json': '{"permissions": {"allow": ["Bash(tidectl *)"]}}',
    };
    expect(denied(entries)).toEqual([expect.stringContaining(' info ')]);
    expect(denied({ ...entries, '.claude/settings.json': '{}' })).toEqual([
      expect.stringContaining(' warning '),
    ]);
  });
});

describe("a plugin's skill in Codex", () => {
  const SCHEMA = 'https://agent-plugins.org/schemas/1.0.0/plugin.schema.json';
  const steps = Array.from(
    { length: 300 },
    (_, n) => `${n}. Read gauge ${n} and note its height.\n`,
  );
  const plugin = (manifest: object) => ({
    'plugin.json': JSON.stringify({ name: 'harbour', ...manifest }),
    '.codex-plugin/plugin.json': '{"name": "harbour", "skills": "./skills/"}',
    'skills/tides/SKILL.md': skill('tides') + steps.join(''),
  });

  test('EveryInc/compound-engineering-plugin#1412: the `$schema` of Agent Plugins cuts it', () => {
    const finding = check(plugin({ $schema: SCHEMA })).only('body/cut');
    expect(finding).toMatchObject({ harnesses: ['codex'], at: { start: 8000 } });
    expect(check(plugin({})).found).toEqual([]);
  });

  test('a later schema is refused', () => {
    const { rules } = check(plugin({ $schema: SCHEMA.replace('1.0.0', '1.1.0') }), ['codex']);
    expect(rules).toContain('plugin/manifest');
  });
});

test('OpenCode is said to lose the restrictions of an agent with a bare `*` key', () => {
  const agent = withFields('description: Reviews.\npermission:\n  *: deny', 'Review.\n');
  const finding = check({ '.opencode/agents/review.md': agent }).only('subagent/frontmatter');
  expect(finding.message).toMatch(/^OpenCode will ignore every field.*restrictions/);
});

test('an import after a BOM is no fault', () => {
  const entries = { 'CLAUDE.md': '\ufeff@AGENTS.md\n', 'AGENTS.md': 'Use pnpm.\n' };
  expect(check(entries, ['claude-code']).found).toEqual([]);
});

describe("Preamble's own limits are reported", () => {
  test('braces that stand for too many globs', () => {
    const rule = withFields(`paths: "${'{a,b}'.repeat(10)}.ts"`);
    expect(check({ '.claude/rules/api.md': rule }).only('file/limit').message).toMatch(/braces/);
  });

  test('more `@words` than are tried', () => {
    const { only } = check({ 'AGENTS.md': '@a.b '.repeat(20_001) }, ['copilot']);
    expect(only('file/limit').at.start).toBe(100_000);
  });

  test('a glob in opencode.json with too many files', () => {
    const docs = Array.from({ length: 2001 }, (_, n) => [`docs/${n}.md`, `${n}`]);
    const config = { 'opencode.json': '{"instructions": ["docs/*.md"]}' };
    const { only } = check({ ...Object.fromEntries(docs), ...config }, ['opencode']);
    expect(only('file/limit').message).toMatch(/2,000 files/);
  });
});
