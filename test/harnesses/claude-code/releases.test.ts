import { expect, it } from 'vitest';
import { check } from '../../rules/check';
import { start } from '../../support/harness';

const AGENTS = { 'AGENTS.md': 'Be brief.' };
const on = (version: string) => ({ releases: { 'claude-code': version } });

it.each([
  ['2.0.0', 'unseen'],
  ['2.1.276', 'unseen'],
  ['2.1.277', 'loaded'],
  ['2.1.300', 'loaded'],
])('in %s AGENTS.md is %s', (version, status) => {
  expect(start('claude-code', AGENTS, on(version)).why('AGENTS.md').status).toBe(status);
});

it('an import gets it read by an older release', () => {
  const checked = check(AGENTS, ['claude-code'], on('2.1.200'));
  expect(checked.only('instructions/unseen').message).toContain('only from version 2.1.277 on');
  expect(checked.fix('instructions/unseen')).toMatchObject({ text: '@AGENTS.md\n', left: [] });
});

it('the newest installed version counts', () => {
  const old = { ...AGENTS, '~/.local/share/claude/versions/2.1.99': '' };
  expect(start('claude-code', old).why('AGENTS.md').status).toBe('unseen');
  const upgraded = { ...old, '~/.local/share/claude/versions/2.1.358': '' };
  expect(start('claude-code', upgraded).why('AGENTS.md').status).toBe('loaded');
});
