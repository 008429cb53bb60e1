import { expect, test } from 'vitest';
import { check } from '../check';
import { checkPrompt } from '../inputs';

const TONE = '<!-- section: tone -->\nCalm.\n';

test('`complete` is advice in a prompt file and a warning in a preset', () => {
  const own = checkPrompt('description: x', `${TONE}<!-- section: all complete -->\nAll.\n`);
  expect(own.only('section/complete').severity).toBe('info');
  const row =
    "- id: persona\n  name: '@deepseek-ai/dsh-persona'\n  config: {text: You are a guide., complete: true}\n";
  const preset = check({ '~/.dsh/.agent-presets/ops/agent.cordis.yml': row }, ['dsh']);
  expect(preset.only('section/complete').severity).toBe('warning');
});
