import { describe, expect, test } from 'vitest';
import { at, skill } from '../support/workspace';
import { check, withFields } from './check';

const SKILL = '.claude/skills/tides/SKILL.md';
const AGENT = '.claude/agents/review.md';
const RULE = '.claude/rules/api.md';
const inBody = (body: string, extra = '') =>
  check({ [SKILL]: skill('tides', undefined, extra) + body });

describe('arguments', () => {
  test.each(['\n', '\r\n'])('a parameter of a script is escaped, with %j', (eol) => {
    const text = `${skill('tides')}\`\`\`sh\nport() {\n  echo $1 $2\n}\n\`\`\`\n`;
    const result = check({ [SKILL]: text.replaceAll('\n', eol) });
    expect(result.found).toEqual(['body/argument warning [claude-code] «$1»']);
    expect(result.fix('body/argument')).toMatchObject({
      text: text.replace('$1 $2', '\\$1 \\$2').replaceAll('\n', eol),
      left: [],
    });
  });

  test.each([
    'Fix issue $1.',
    'It costs $1.50, $1,000 or US$5.',
    "Run `awk '{print $1}'`.",
    'Keep \\$1.',
  ])('is silent on %s', (body) => expect(inBody(body).found).toEqual([]));

  test('a price or an awk field that Claude Code does not spare is reported', () => {
    expect(inBody('It costs $5/month.').rules).toEqual(['body/argument']);
    expect(inBody("Run `awk '{s+=$1}'`.").rules).toEqual(['body/argument']);
  });
});

test('a command is reported only as an example', () => {
  expect(inBody('Status: !`git status`').found).toEqual([]);
  const shown = inBody('```markdown\nStatus: !`git status`\n```\n');
  expect(shown.fix('body/example-command').left).toEqual([]);
});

test('dsh cuts the middle out of a long skill, and Codex nothing', () => {
  const long = skill('tides') + 'Keep every change small.\n'.repeat(3000);
  const { harnesses, message } = check({ '.agents/skills/tides/SKILL.md': long }).only('body/cut');
  expect(harnesses).toEqual(['dsh']);
  expect(message).toContain('cut the middle');
});

describe('scopes', () => {
  const rule = (fields: string) => check({ [RULE]: withFields(fields), 'src/a.ts': '' });

  test('`globs` becomes `paths`', () => {
    expect(rule('globs: src/**').fix('scope/key').text).toBe(withFields('paths: src/**'));
  });

  test('a glob that never matches gets the one that does', () => {
    const result = rule('paths: "./src/**"');
    expect(result.only('scope/no-match').message).toContain('will never send');
    expect(result.fix('scope/no-match').text).toBe(withFields('paths: "src/**"'));
  });

  test('a kind of file that the project lacks is no fault beside a live glob', () => {
    expect(rule('paths: ["**/*.ts", "**/*.tsx"]').found).toEqual([]);
  });
});

describe('subagents', () => {
  test.each([
    'description: Use for reviews.',
    'name: review',
    'name: review\ndescription: Use for reviews.\nhooks: [a]',
  ])('is dropped with %j', (fields) => {
    expect(check({ [AGENT]: withFields(fields) }).only('subagent/frontmatter').severity).toBe(
      'error',
    );
  });

  test('a README among them is no subagent', () => {
    expect(check({ '.claude/agents/README.md': '# Our agents\n' }).found).toEqual([]);
  });

  test("the project's hides the home's", () => {
    const agent = withFields('name: review\ndescription: Use for reviews.');
    const result = check({ [AGENT]: agent, '~/.claude/agents/review.md': agent });
    expect(result.only('skill/shadowed').at.path).toBe(at('~/.claude/agents/review.md'));
  });
});

test('a command named skill.md is no broken skill', () => {
  expect(check({ '.claude/commands/skill.md': 'Write a skill.\n' }).found).toEqual([]);
});
