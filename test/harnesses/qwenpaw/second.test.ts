// Not recorded. Worked out from agentscope-ai/QwenPaw, src/qwenpaw/runtime/prompt_contributors.py at
// 01214fa, and from agentscope-ai/agentscope, src/agentscope/tool/_toolkit.py.
import { expect, it } from 'vitest';
import type { Entries } from '../../rules/check';
import { start } from '../../support/harness';
import { at, skill } from '../../support/workspace';

const BASE = { 'agent.json': '{}', 'AGENTS.md': 'Rules.\n', 'SOUL.md': 'Soul.\n' };
const second = (entries: Entries) =>
  start('qwenpaw', { ...BASE, ...entries }, { releases: { qwenpaw: '2.1.0' } });
const skills = (preload: boolean) => ({
  'skills/tides/SKILL.md': skill('tides'),
  'skills/winds/SKILL.md': skill('winds', 'Use for winds.'),
  'skill.json': JSON.stringify({
    skills: { tides: { enabled: true, preload }, winds: { enabled: true } },
  }),
});

it('opens with the vendor’s text, and joins by one blank line', () => {
  expect(second({}).text('system')).toBe(
    '[vendor text: execution contract]\n\n# AGENTS.md\n\nRules.\n\n[vendor text: memory guidance]\n\n# SOUL.md\n\nSoul.\n\n[vendor text: media support and environment]',
  );
  expect(second({ 'AGENTS.md': '', 'SOUL.md': '' }).text('system')).not.toMatch(/# AGENTS|helpful/);
});

it('sends a preloaded skill whole, and takes it off the list', () => {
  const { text, why } = start('qwenpaw', { ...BASE, ...skills(true) });
  expect(text('system')).toContain(
    `\n\n<skill>\n<name>tides</name>\n<description>Use when asked for tide times.</description>\n<dir>${at('skills/tides')}</dir>\n\nSteps.\n</skill>\n</preloaded-skills>`,
  );
  expect(text('skills')).toBe(
    `<agent-skills>\n[vendor text: how to use a skill]\n<skill>\n<name>winds</name>\n<description>Use for winds.</description>\n<dir>${at('skills/winds')}</dir>\n</skill>\n</agent-skills>`,
  );
  expect(why('skills/tides/SKILL.md').status).toBe('loaded');
  expect(second(skills(false)).text('system')).not.toContain('Steps.');
});

it('skips a file that is linked from outside, which is advice before', () => {
  const linked = { 'AGENTS.md': { symlink: '/shared/AGENTS.md' }, '/shared/AGENTS.md': 'Shared.' };
  expect(second(linked).text('system')).not.toContain('Shared.');
  expect(second(linked).marks('AGENTS.md')).toEqual([['harness/upgrade', 'error', 'Shared.']]);
  expect(start('qwenpaw', { ...BASE, ...linked }).marks('AGENTS.md')).toEqual([
    ['harness/upgrade', 'info', 'Shared.'],
  ]);
  expect(
    second({ 'AGENTS.md': { symlink: 'docs/a.md' }, 'docs/a.md': 'Own.' }).text('system'),
  ).toContain('Own.');
});

it('is known by its installed package', () => {
  const installed = {
    '~/.qwenpaw/venv/lib/python3.12/site-packages/qwenpaw-2.0.1b2.dist-info': null,
  };
  expect(start('qwenpaw', { ...BASE, ...installed }).text('system')).not.toContain(
    'Agent Identity',
  );
});
