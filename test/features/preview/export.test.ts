import { expect, test } from 'vitest';
import { exportFormats } from '../../../client/src/panel/formats';
import { exportOf } from '../../../server/src/features/preview';
import type { ExportFields } from '../../../server/src/protocol';
import { skill } from '../../support/workspace';
import { panelOn } from './support';

function exported(entries: Record<string, string>, fields: ExportFields) {
  const { workspace, setup } = panelOn(Object.keys(entries)[0]!, entries);
  return exportOf(workspace, { ...fields, setup });
}

test('the fields make the body complete, and without them it says what it lacks', () => {
  const files = { 'a.system.md': 'Be brief.\n' };
  const whole = exported(files, { format: 'anthropic', model: 'm', message: 'Hi', maxTokens: 9 });
  expect(JSON.parse(whole.text)).toEqual({
    model: 'm',
    max_tokens: 9,
    system: 'Be brief.',
    messages: [{ role: 'user', content: 'Hi' }],
  });
  expect([whole.notes, whole.refusal]).toEqual([[], undefined]);
  expect(exported(files, { format: 'openai' }).notes.join()).toContain('`model`');
});

test.each(['text', 'openai', 'anthropic'] as const)('as %s', (format) => {
  const typo = { 'a.system.md': '---\nvariables: {city: Oslo}\n---\nIn <<cty>>.\n' };
  expect(exported(typo, { format }).refusal).toMatch(/cannot be exported\. a\.system\.md:4: .*cty/);
  const config = { 'AGENTS.md': 'Hi.', 'preamble.yaml': 'harnesses: [nope]\n' };
  expect(exported(config, { format }).refusal).toMatch(/preamble\.yaml.*nope/);
  expect(exported({ 'AGENTS.md': 'Hi.' }, { format }).notes.join()).toContain('[vendor text: …]');
});

test('the typed model chooses the roles, over the one in the settings', () => {
  const files = {
    'CLAUDE.md': 'Hi.',
    '.claude/skills/tides/SKILL.md': skill('tides'),
    '.claude/settings.json': '{"model": "claude-opus-5"}',
  };
  const roles = (model?: string) =>
    JSON.parse(exported(files, { format: 'anthropic', model, message: 'Hi' }).text).messages.map(
      ({ role }: { role: string }) => role,
    );
  expect(roles()).toContain('system');
  expect(roles('claude-sonnet-4-5')).not.toContain('system');
});

test('the form is told of a tool that is left out', () => {
  const files = { 'a.system.md': '---\ntools: [{type: web_search_20250305, name: s}]\n---\nHi.' };
  expect(exported(files, { format: 'openai-responses', model: 'm', message: 'Hi' }).notes).toEqual([
    expect.stringContaining('The tool `s` is left out.'),
  ]);
});

test('Responses is offered first for Codex alone', () => {
  const first = (harness: string) =>
    exportFormats({ harness, path: '', cwd: '', options: {} })[0]!.format;
  expect(['codex', 'dsh'].map(first)).toEqual(['openai-responses', 'text']);
});
