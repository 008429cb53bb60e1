import { expect, test } from 'vitest';
import { at } from '../../support/workspace';
import { check, TIDES, withFields, type Entries } from '../check';

const RULE = 'body/unexpanded';
const CLAUDE = '.claude/skills/tides/SKILL.md';
const RUN = 'Run `sh ${CLAUDE_SKILL_DIR}/tide.sh`.\n';
const text = (body: string) => withFields('name: tides\ndescription: Use for tides.', body);
const withScript = (path: string, body: string) => ({
  [path]: text(body),
  [path.replace(/[^/]*$/, 'tide.sh')]: 'date',
});
const found = (entries: Entries, ...harnesses: string[]) =>
  check(entries, harnesses).found.filter((each) => each.startsWith(RULE));

test.each([
  ['Run `sh $CLAUDE_SKILL_DIR/tide.sh`.\n', RUN],
  ['Look up ${ARGUMENTS}, then ${ARGUMENTS}.\n', 'Look up $ARGUMENTS, then $ARGUMENTS.\n'],
  ['Look up {{args}}.\n', 'Look up $ARGUMENTS.\n'],
])('Claude Code leaves %j as it is', (body, mended) => {
  const fixed = check(withScript(CLAUDE, body), ['claude-code']).fix(RULE);
  expect(fixed.text).toBe(text(mended));
  expect(fixed.left).not.toContain(RULE);
});

test('a variable that only another kind of file has', () => {
  const outside = withScript(CLAUDE, 'Run `sh ${CLAUDE_PLUGIN_ROOT}/tide.sh`.\n');
  expect(found(outside, 'claude-code')).toEqual([
    `${RULE} warning [claude-code] «\${CLAUDE_PLUGIN_ROOT}»`,
  ]);
  expect(found({ '.claude/agents/tides.md': text('Check $ARGUMENTS.\n') }, 'claude-code')).toEqual([
    `${RULE} warning [claude-code] «$ARGUMENTS»`,
  ]);
});

test("another harness's syntax", () => {
  const command = { '.gemini/commands/tides.toml': 'prompt = "Look up $ARGUMENTS."\n' };
  expect(check(command, ['gemini']).fix(RULE).text).toBe('prompt = "Look up {{args}}."\n');
  expect(found(withScript(TIDES, `${RUN}Now: !\`date\`\n`), 'codex')).toEqual([
    `${RULE} warning [codex] «\${CLAUDE_SKILL_DIR}»`,
    `${RULE} warning [codex] «!\`date\`»`,
  ]);
});

test('it is advice in the folder of a harness that fills it in', () => {
  expect(found(withScript(CLAUDE, RUN), 'claude-code', 'opencode')).toEqual([
    `${RULE} info [opencode] «\${CLAUDE_SKILL_DIR}»`,
  ]);
});

test.each([
  'The placeholder `$ARGUMENTS` holds what was typed.\n',
  'Write `${CLAUDE_PLUGIN_ROOT}/scripts/check.sh` there.\n',
  '```markdown\nFix $ARGUMENTS\nNow: !`date`\n```\n',
  'Run `sh {baseDir}/tide.sh`.\n',
])('%j only shows the syntax, or leaves it to the model', (body) => {
  expect(found(withScript(TIDES, body), 'codex')).toEqual([]);
});

test('a plugin that another harness only happens to install gets one piece of advice', () => {
  const plugin = {
    '.claude-plugin/plugin.json': '{"name": "harbour"}',
    ...withScript('skills/tides/SKILL.md', `${RUN}Look up $ARGUMENTS.\n`),
    'commands/berths.md': text('Book $ARGUMENTS.\n'),
  };
  const finding = check(plugin, ['claude-code', 'copilot']).only(RULE);
  expect(finding).toMatchObject({ severity: 'info', harnesses: ['copilot'] });
  expect(finding.at.path).toBe(at('.claude-plugin/plugin.json'));
  expect(finding.related).toHaveLength(2);

  const forBoth = { ...plugin, '.codex-plugin/plugin.json': '{"name": "harbour"}' };
  expect(found(forBoth, 'claude-code', 'codex')).toEqual([
    `${RULE} warning [codex] «\${CLAUDE_SKILL_DIR}»`,
    `${RULE} warning [codex] «$ARGUMENTS»`,
  ]);
});
