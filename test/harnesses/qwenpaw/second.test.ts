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
    '[vendor text: execution contract]\n\n# AGENTS.md\n\nRules.\n\n# SOUL.md\n\nSoul.\n\n[vendor text: media support and environment]',
  );
  expect(second({}).text('context')).toBe('[vendor text: memory guidance]');
  expect(second({ 'AGENTS.md': '', 'SOUL.md': '' }).text('system')).not.toMatch(/# AGENTS|helpful/);
});

it('sends a preloaded skill whole, and takes it off the list', () => {
  const { text, why } = start('qwenpaw', { ...BASE, ...skills(true) });
  expect(text('system')).toContain(
    `\n\n<skill>\n<name>tides</name>\n<description>Use when asked for tide times.</description>\n<dir>${at('skills/tides')}</dir>\n\nSteps.\n</skill>\n</preloaded-skills>`,
  );
  expect(text('skills')).toBe(
    `<agent-skills>\n[vendor text: how to use a skill]\n<skill>\n<name>winds</name>\n<description>Use for winds.</description>\n<dir>${at('skills/winds')}</dir>\n</skill>\n[vendor text: built-in skill]\n</agent-skills>`,
  );
  expect(why('skills/tides/SKILL.md').status).toBe('loaded');
  expect(second(skills(false)).text('system')).not.toContain('Steps.');
});

it('skips a file that is linked from outside, which is advice before', () => {
  const linked = { 'AGENTS.md': { symlink: '/shared/AGENTS.md' }, '/shared/AGENTS.md': 'Shared.' };
  expect(second(linked).text('system')).not.toContain('Shared.');
  expect(second(linked).marks('AGENTS.md')).toEqual([['harness/upgrade', 'error', 'Shared.']]);
  expect(
    start('qwenpaw', { ...BASE, ...linked }, { releases: { qwenpaw: '1.1.9b1' } }).marks(
      'AGENTS.md',
    ),
  ).toEqual([['harness/upgrade', 'info', 'Shared.']]);
  expect(
    second({ 'AGENTS.md': { symlink: 'docs/a.md' }, 'docs/a.md': 'Own.' }).text('system'),
  ).toContain('Own.');
});

it('is assumed as 2.2.2, unless an older package is installed', () => {
  const releaseWith = (entries: Entries) =>
    start('qwenpaw', { ...BASE, ...entries }).why('AGENTS.md').release.version;
  const installed = (version: string) => ({
    [`~/.qwenpaw/venv/lib/python3.12/site-packages/qwenpaw-${version}.dist-info`]: null,
  });
  const all = [{}, skills(true), ...['2.2.2.post1', '2.0.1b2', '1.1.12'].map(installed)];
  expect(all.map(releaseWith)).toEqual(['2.2.2', '2.2.2', '2.2.2', '2.0.0', '1.1.9b1']);
});

it('cuts a skill that is loaded at 50,000 bytes, or where agent.json says', () => {
  const long = {
    ...skills(false),
    'skills/tides/SKILL.md': `${skill('tides')}${'潮'.repeat(16_666)}`,
  };
  const cutsOf = (pruning: object) => {
    const running = { light_context_config: { tool_result_pruning_config: pruning } };
    return start('qwenpaw', { ...BASE, ...long, 'agent.json': JSON.stringify({ running }) })
      .marks('skills/tides/SKILL.md')
      .filter(([rule]) => rule === 'body/cut');
  };
  expect(cutsOf({})).toEqual([['body/cut', 'warning', '潮潮']]);
  expect(cutsOf({ enabled: false })).toEqual([]);
  expect(cutsOf({ pruning_recent_msg_max_bytes: 60_000 })).toEqual([]);
});
