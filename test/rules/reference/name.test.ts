import { expect, test } from 'vitest';
import { skill } from '../../support/workspace';
import { check, withFields } from '../check';

const inPlugin = (body: string, others = {}) =>
  check({
    '.claude-plugin/plugin.json': '{"name":"kit"}',
    'skills/tide-table/SKILL.md': skill('tide-table'),
    'commands/go.md': withFields('description: Goes.', `${body}\n`),
    ...others,
  });

test('a slip gets the skill that exists', () => {
  const result = check({
    'AGENTS.md': 'Start with `/tide-tables`.',
    '.agents/skills/tide-table/SKILL.md': skill('tide-table'),
  });
  expect(result.found).toEqual(['reference/name warning [dsh,codex] «tide-tables»']);
  expect(result.fix('reference/name')).toMatchObject({
    text: 'Start with `/tide-table`.',
    left: [],
  });
});

test("a name in the plugin's own namespace is reported once", () => {
  const { all, textAt } = inPlugin('Run `/kit:tide`, and `/kit:tide` again.');
  expect(all).toMatchObject([
    {
      rule: 'reference/name',
      severity: 'warning',
      fixes: [{ edits: [{ text: 'kit:tide-table' }] }],
    },
  ]);
  expect(textAt(all[0]!.at)).toBe('kit:tide');
});

test("a workflow and another plugin's command are left alone", () => {
  expect(inPlugin('Run `/kit:scan`.', { 'workflows/scan.js': '' }).found).toEqual([]);
  expect(inPlugin('Run `/other:tide`.').found).toEqual([]);
});

test('a route is no skill', () => {
  const entries = {
    'AGENTS.md': 'The `/health` route answers.',
    '.agents/skills/heal/SKILL.md': skill('heal'),
  };
  expect(check(entries).found).toEqual([]);
});

const CHECKER = { 'agents/checker.md': skill('checker') };
const marked = ({ found }: ReturnType<typeof check>) =>
  found.filter((each) => each.startsWith('reference/name')).map((each) => /«(.*)»/.exec(each)![1]);

test.each([
  '```\nTask(subagent_type="checker", prompt="Go")\n```',
  'Use the Agent tool with `subagent_type: checker`.',
  '```json\n{"subagent_type": "checker"}\n```',
])("%j needs the plugin's prefix", (body) => {
  const result = inPlugin(body, CHECKER);
  expect(result.only('reference/name').message).toMatch(/will not find .* `kit:checker`/);
  const { text, left } = result.fix('reference/name');
  expect(text).toContain('kit:checker');
  expect(left).toEqual([]);
});

test("a skill's `agent` needs the prefix too, and a sentence does not", () => {
  const forked = withFields(
    'name: fork\ndescription: Use for forks.\ncontext: fork\nagent: checker',
  );
  expect(marked(inPlugin('Go.', { ...CHECKER, 'skills/fork/SKILL.md': forked }))).toEqual([
    'checker',
  ]);
  const sentences =
    'Ask the `checker` agent. `subagent_type` names it, or `subagent_type: Explore`.';
  expect(marked(inPlugin(sentences, CHECKER))).toEqual([]);
});

test.each([
  ['subagent_type: review', ['review']],
  ['subagent_type: "Code-Reviewer"', []],
  ['subagent_type: tide-table', ['tide-table']],
  ['subagent_type: general-purpose', []],
  ['Skill(skill: "tide-tabel")', ['tide-tabel']],
  ['Use the `tide-tabel` skill.', ['tide-tabel']],
  ['Use the `pdf-forms` skill, and the `tide-table-agent`.', []],
])("%j, among a project's own", (line, names) => {
  const result = check({
    'CLAUDE.md': `${line}\n`,
    '.claude/agents/review.md': skill('code-reviewer'),
    '.claude/skills/tide-table/SKILL.md': skill('tide-table'),
  });
  expect(marked(result)).toEqual(names);
});

test.each([
  ['disable-model-invocation: true', ['claude-code']],
  ['paths: "*.py"', ['claude-code']],
  ['user-invocable: false', undefined],
])('a preloaded skill with %j', (field, harnesses) => {
  const { all } = check(
    {
      '.claude/agents/review.md': withFields('name: review\ndescription: Use it.\nskills: [tides]'),
      '.claude/skills/tides/SKILL.md': withFields(`name: tides\ndescription: Use it.\n${field}`),
    },
    ['claude-code', 'copilot'],
  );
  expect(all.find(({ rule }) => rule === 'reference/name')?.harnesses).toEqual(harnesses);
});

test("OpenCode's config may define the agent of a command", () => {
  const command = { '.opencode/commands/go.md': withFields('description: Goes.\nagent: pilot') };
  expect(marked(check(command))).toEqual(['pilot']);
  expect(marked(check({ ...command, 'opencode.json': '{"agent": {"pilot": {}}}' }))).toEqual([]);
});
