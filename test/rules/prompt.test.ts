import { describe, expect, test } from 'vitest';
import { check, withFields } from './check';
import { at } from '../support/workspace';

const prompt = (fields: string, body: string, others = {}) =>
  check({ 'a.system.md': withFields(fields, body), ...others });

test('template/undefined offers the nearest name', () => {
  const result = prompt('variables: {persona: a guide}', 'You are <<presona>>, <<persona>>.\n');
  expect(result.found).toEqual(['template/undefined error [prompt] «<<presona>>»']);
  expect(result.fix('template/undefined').left).toEqual([]);
});

describe('template/unused', () => {
  test('a variable that nothing uses can be removed', () => {
    const result = prompt('variables:\n  tone: calm\n  city: Dover', 'In <<city>>.\n');
    expect(result.found).toEqual(['template/unused info [prompt] «tone»']);
    expect(result.fix('template/unused').left).toEqual([]);
  });

  test('one prompt that uses a shared variable is enough', () => {
    const others = {
      'shared.md': withFields('variables: {tone: calm}', ''),
      'b.system.md': withFields('include: [shared.md]', 'Be <<tone>>.\n'),
    };
    expect(prompt('include: [shared.md]', 'Hello.\n', others).found).toEqual([]);
  });
});

describe('template/unfilled', () => {
  const AGENTS = { 'AGENTS.md': 'You work in <<cwd>>. Run `cat <<EOF` or `<<x>>`.\n' };

  test('only prose counts', () => {
    expect(check(AGENTS).found).toEqual(['template/unfilled warning [dsh,codex] «<<cwd>>»']);
  });

  test.each([
    [undefined, 'prompts: ["AGENTS.md"]\n'],
    ['ignore: [x] # why', 'ignore: [x] # why\nprompts: ["AGENTS.md"]\n'],
    ['prompts: [a.md]\n', 'prompts: ["AGENTS.md", a.md]\n'],
    ['prompts: []\n', 'prompts: ["AGENTS.md"]\n'],
    ['prompts:\n', 'prompts: ["AGENTS.md"]\n'],
    ['prompts: a.md\n', 'prompts: ["a.md", "AGENTS.md"]\n'],
    ['prompts:\r\n  - a.md\r\n', 'prompts:\r\n  - "AGENTS.md"\r\n  - a.md\r\n'],
  ])('the fix names the file in the config %j', (config, text) => {
    const entries = config === undefined ? AGENTS : { ...AGENTS, 'preamble.yaml': config };
    expect(check(entries).fix('template/unfilled')).toMatchObject({ text, left: [] });
  });
});

test('prompt/invalid: an include cycle is an error, and an unknown key a warning', () => {
  const cycle = prompt('include: [b.system.md]', 'A.', {
    'b.system.md': withFields('include: [a.system.md]'),
  });
  expect(cycle.all[0]).toMatchObject({ rule: 'prompt/invalid', severity: 'error' });
  expect(cycle.all[0]!.message).toContain('cycle');
  expect(prompt('budgte: 9', 'A.').found).toEqual(['prompt/invalid warning [prompt] «budgte»']);
});

test('prompt/budget', () => {
  expect(prompt('budget: 5', 'Hello').found).toEqual([]);
  expect(prompt('budget: 4', 'Hello').rules).toEqual(['prompt/budget']);
});

describe('sections', () => {
  const TONE = '<!-- section: tone -->\nCalm.\n';

  test('an override in one scope is no finding', () => {
    expect(
      prompt('scopes: {night: }', `${TONE}<!-- section: tone scope=night -->\nQuiet.\n`).found,
    ).toEqual([]);
  });

  test('a section that is never sent links to its winner', () => {
    expect(prompt('include: [base.md]', TONE, { 'base.md': TONE }).all).toMatchObject([
      {
        rule: 'section/overridden',
        severity: 'info',
        at: { path: at('base.md') },
        related: [{ at: { path: at('a.system.md') } }],
      },
    ]);
  });

  test('`complete` is advice in a prompt file and a warning in a preset', () => {
    const own = prompt('description: x', `${TONE}<!-- section: all complete -->\nAll.\n`);
    expect(own.only('section/complete').severity).toBe('info');
    const row =
      "- id: persona\n  name: '@deepseek-ai/dsh-persona'\n  config: {text: You are a guide., complete: true}\n";
    const preset = check({ '~/.dsh/.agent-presets/ops/agent.cordis.yml': row }, ['dsh']);
    expect(preset.only('section/complete').severity).toBe('warning');
  });
});

describe('a patched persona', () => {
  const patch = (persona: string) => ({
    '~/.dsh/cordis.patch.yml': `- id: system-prompt\n  config:\n    persona: ${persona}\n`,
  });

  test('has no effect under the web profile', () => {
    expect(check(patch('You are a guide.'), ['dsh']).rules).toEqual([
      'dsh/config',
      'harness/upgrade',
    ]);
  });

  test('should hold no working rules', () => {
    const result = check(patch('You are a guide. Always run the tests.'), ['dsh'], {
      options: { profile: 'headless' },
    });
    expect(result.rules).toEqual(['harness/upgrade', 'dsh/persona-discipline']);
  });
});

test('config/invalid names the nearest key', () => {
  const result = check({ 'preamble.yaml': 'harneses: [dsh]\n' });
  expect(result.fix('config/invalid')).toMatchObject({ text: 'harnesses: [dsh]\n', left: [] });
});
