import { expect, test } from 'vitest';
import { check, type Entries } from '../../rules/check';
import { declared, patch, row } from './setup';

const GREETING = '"Greet {{ guest }} warmly."';
const preset = (key: string) => row('persona', `{ ${key}: ${GREETING} }`);
const manifest = (fields: object) => ({
  'package.json': JSON.stringify({ name: 'kit', ...fields }),
});
const errors = (entries: Entries) =>
  check(entries).found.filter((each) => each.includes(' error '));

test.each(['', 'preset/', 'presets/Harbour Kit/', 'presets/standard/', '.agent-presets/ops/'])(
  'a preset in %j is checked as in the home',
  (folder) => {
    expect(errors({ [`${folder}agent.cordis.yml`]: preset('text') })).toEqual([
      expect.stringContaining('«{{ guest }}»'),
    ]);
  },
);

test.each(['', 'patches/', 'profiles/web/'])('a patch in %j needs no package.json', (folder) => {
  const text =
    patch('system-prompt', `personaPrefix: ${GREETING}`) + patch('agent-instruction', 'a: 1');
  expect(check({ [`${folder}cordis.patch.yml`]: text }).found).toContain(
    'dsh/config warning [dsh] «agent-instruction»',
  );
});

test.each([
  [{ engines: { dsh: '>=0.2.0-rc.2' } }, 'error'],
  [
    { peerDependencies: { '@deepseek-ai/dsh-llm': '*', '@deepseek-ai/dsh-tools': '^0.2.1-rc.1' } },
    'error',
  ],
  [{ devDependencies: { '@deepseek-ai/dsh': '0.1.0-rc.6' } }, 'info'],
  [{ peerDependencies: { '@deepseek-ai/dsh-llm': '*' } }, 'info'],
])('with %j, a folder preset is %s', (fields, severity) => {
  const entries = {
    ...manifest(fields),
    'preset/agent.cordis.yml': row('persona', '{ prefix: Hi }'),
  };
  const { all } = check(entries);
  const unread = all.filter(({ message }) => message.includes('not read this preset'));
  expect(unread).toMatchObject([{ severity, fixes: [] }]);
});

test('a bundle for older releases is judged by one of them', () => {
  const entries = {
    ...manifest({
      dsh: { bundle: { patch: './cordis.patch.yml' } },
      engines: { dsh: '^0.1.0-rc.6' },
    }),
    'cordis.patch.yml': '[]\n',
  };
  expect(check(entries).found).toEqual([]);
  expect(check(entries, ['dsh'], { releases: { dsh: '0.2.1-rc.2' } }).rules).toContain(
    'dsh/config',
  );
});

test('a folder that is kept beside a declared preset is no fault', () => {
  const { rules } = check({
    ...manifest({ dsh: { bundle: { patch: './cordis.patch.yml' } } }),
    'cordis.patch.yml': declared('ops', row('persona', '{ prefix: Hi }')),
    'legacy/agent.cordis.yml': row('persona', '{ text: Hi }'),
  });
  expect(rules).not.toContain('harness/upgrade');
});
