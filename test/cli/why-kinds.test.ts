import { describe, expect, test } from 'vitest';
import { sandbox } from '../support/sandbox';
import { skill } from '../support/workspace';

const answerOf = (entries: Record<string, string>, path: string, harness: string) => {
  const { kind, harnesses } = sandbox(entries).json(['why', path, '--harness', harness]);
  return { kind, ...harnesses[0] };
};

describe('a file that a harness reads in a way that is not known', () => {
  const STYLE = '.claude/output-styles/terse.md';

  test('is not modelled there, and unseen elsewhere', () => {
    const entries = { [STYLE]: 'Be terse.' };
    expect(answerOf(entries, STYLE, 'claude-code')).toMatchObject({ status: 'not-modelled' });
    expect(answerOf(entries, STYLE, 'codex')).toMatchObject({ status: 'unseen' });
  });

  test('is not passed off as checked', () => {
    const { stderr } = sandbox({ [STYLE]: 'Be terse.' }).run(['check', STYLE]);
    expect(stderr).toContain('not modelled');
  });
});

test('a command is not a skill', () => {
  const path = '.claude/commands/ship.md';
  expect(answerOf({ [path]: 'Ship it.' }, path, 'claude-code')).toMatchObject({
    kind: 'command',
    status: 'loaded',
  });
});

test('`why` and `render` agree on a nested CLAUDE.md', () => {
  const { json, at } = sandbox({ 'CLAUDE.md': 'Root.', 'web/CLAUDE.md': 'Web.' });
  const flags = ['--harness', 'claude-code'];
  const later = { status: 'on-demand', when: { on: 'read', base: at('web') } };
  expect(json(['why', 'web/CLAUDE.md', ...flags]).harnesses).toMatchObject([later]);
  const { parts, channels, instructionFiles } = json(['render', ...flags]);
  expect(parts).toContainEqual(expect.objectContaining({ ...later, name: 'web/CLAUDE.md' }));
  expect(channels.instructions).not.toContain('Web.');
  expect(instructionFiles).toEqual([at('CLAUDE.md')]);
});

test.each([
  ['hermes', { evidence: 'source', verified: false }],
  ['codex', { evidence: 'recorded', verified: true }],
])("an answer on %s's skills says what it rests on", (harness, basis) => {
  const path = '.agents/skills/tides/SKILL.md';
  expect(answerOf({ [path]: skill('tides') }, path, harness)).toMatchObject(basis);
});

test('`why` and `check` agree on a misplaced AGENTS.md', () => {
  const path = '.codex/AGENTS.md';
  expect(answerOf({ [path]: 'Be brief.' }, path, 'dsh')).toMatchObject({ status: 'unseen' });
});
