import { expect, test } from 'vitest';
import { sandbox } from '../support/sandbox';

const PATCH = { '~/.dsh/cordis.patch.yml': '- id: system-prompt\n  config:\n    persona: Hi.\n' };

test('--release beats the config, on every command that judges', () => {
  const { run, json } = sandbox({
    ...PATCH,
    'AGENTS.md': 'Hi.',
    'preamble.yaml': 'releases: { dsh: 0.1.2 }',
  });
  const newer = ['--release', 'dsh@0.2.0'];
  expect(json(['render', '--harness', 'dsh']).version).toBe('0.1.2');
  expect(json(['render', '--harness', 'dsh', ...newer])).toMatchObject({
    version: '0.2.0-rc.2',
    verified: false,
  });
  expect(json(['why', 'AGENTS.md', ...newer]).harnesses[0]).toMatchObject({
    version: '0.2.0-rc.2',
    evidence: 'source',
  });
  expect(run(['check']).status).toBe(0);
  expect(run(['check', ...newer])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('judged as 0.2.0-rc.2'),
  });
});

test.each(['dsh', 'dsh@', 'dsh@latest', 'dhs@0.2.0'])('--release %s is wrong usage', (value) => {
  expect(sandbox({}).run(['check', '--release', value]).status).toBe(2);
});
