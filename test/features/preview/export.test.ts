import { expect, test } from 'vitest';
import { exportOf } from '../../../server/src/features/preview';
import type { ExportFields } from '../../../server/src/protocol';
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
