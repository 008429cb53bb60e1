import { expect, test } from 'vitest';
import { setupFor } from '../../../server/src/features/preview';
import type { Setup } from '../../../server/src/protocol';
import { at, memoryWorkspace, ROOT, skill } from '../../support/workspace';
import { CUT_BY_CODEX } from './support';

const { workspace } = memoryWorkspace({
  'preamble.yaml': 'harnesses: [dsh, codex, claude-code]\n',
  'AGENTS.md': 'Root.\n',
  'CLAUDE.md': 'Claude.\n',
  'web/AGENTS.md': 'Web.\n',
  '.claude/skills/tides/SKILL.md': skill('tides'),
  'a.system.md': '---\ninclude: [tone.md]\n---\nHello.\n',
  'tone.md': 'Be kind.\n',
  'README.md': '# Read me\n',
  'main.ts': '',
});
const follow = (path: string, current?: Setup) =>
  setupFor(workspace, { path: at(path), current, isAsked: false });
const ask = (path: string) => setupFor(workspace, { path: at(path), isAsked: true });
const CODEX_IN_WEB = {
  path: at('web/AGENTS.md'),
  root: ROOT,
  harness: 'codex',
  cwd: at('web'),
  options: {},
};

test('a file is shown from its own folder, in a harness that reads it', () => {
  expect(follow('web/AGENTS.md')).toEqual({ ...CODEX_IN_WEB, harness: 'dsh' });
  expect(follow('.claude/skills/tides/SKILL.md', CODEX_IN_WEB)).toMatchObject({
    harness: 'claude-code',
    cwd: ROOT,
  });
});

test('a set-up that shows the file already is kept', () => {
  expect(follow('AGENTS.md', CODEX_IN_WEB)).toEqual({ ...CODEX_IN_WEB, path: at('AGENTS.md') });
});

test('the harness is kept when only the folder must change', () => {
  expect(follow('web/AGENTS.md', { ...CODEX_IN_WEB, path: at('AGENTS.md'), cwd: ROOT })).toEqual(
    CODEX_IN_WEB,
  );
});

test('an included file shows the prompt that includes it', () => {
  expect(follow('tone.md')).toMatchObject({
    harness: 'prompt',
    options: { file: at('a.system.md') },
  });
});

test('other files leave the panel alone, unless the user asks for them', () => {
  expect(follow('README.md', CODEX_IN_WEB)).toBeUndefined();
  expect(follow('main.ts', CODEX_IN_WEB)).toBeUndefined();
  expect(ask('README.md')).toMatchObject({ harness: 'prompt', options: { file: at('README.md') } });
  expect(ask('main.ts')).toMatchObject({ harness: 'dsh', cwd: ROOT });
  expect(ask('.')).toMatchObject({ harness: 'dsh', cwd: ROOT });
});

test('the harness that cuts the file is shown first', () => {
  const cut = memoryWorkspace(CUT_BY_CODEX).workspace;
  expect(setupFor(cut, { path: at('AGENTS.md'), isAsked: true })?.harness).toBe('codex');
});

test("the config's options are not frozen into the set-up", () => {
  const files = { 'AGENTS.md': 'Hi.', 'preamble.yaml': 'dsh: {profile: headless}\n' };
  const configured = memoryWorkspace(files).workspace;
  expect(setupFor(configured, { path: at('AGENTS.md'), isAsked: true })?.options).toEqual({});
});
