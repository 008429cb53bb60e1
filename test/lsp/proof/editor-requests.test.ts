import { expect, test } from 'vitest';
import type { CodeLens } from 'vscode-languageserver/node';
import { startServer } from './server';
import { recordedRun } from '../../features/verify/support';

/** A server over the real disk, in a project where Codex loaded `tides` in one of two runs. */
async function start() {
  const run = recordedRun('codex/loaded');
  const loaded = run.localRecords();
  loaded[0].payload.base_instructions.text = 'The base prose.';
  run.install('~/.codex/sessions/rollout-1.jsonl', loaded.slice(0, 12), 1);
  run.install('~/.codex/sessions/rollout-2.jsonl', loaded, 2);

  const { ask, connection, pathOf, type, uriOf } = await startServer(run.at);
  return {
    run,
    path: pathOf('AGENTS.md'),
    ask,
    type,
    async useOf(skill: string) {
      const textDocument = { uri: uriOf(`.agents/skills/${skill}/SKILL.md`) };
      const lenses = await connection.sendRequest<CodeLens[]>('textDocument/codeLens', {
        textDocument,
      });
      return lenses.find(({ command }) => command?.command === 'preamble.verifyLastRun')?.command
        ?.title;
    },
  };
}

test('logs count only between being read and being forgotten', async () => {
  const { ask, path, useOf } = await start();
  expect([await ask('preamble/lastRun', { path }), await useOf('tides')]).toEqual([
    null,
    undefined,
  ]);
  await ask('preamble/readLogs', { path });
  expect(await useOf('tides')).toBe('loaded in 1 of the last 2 runs');
  expect(await useOf('currents')).toBe('loaded in 0 of the last 2 runs');
  await ask('preamble/forgetLogs', {});
  expect([await ask('preamble/lastRun', { path }), await useOf('tides')]).toEqual([
    null,
    undefined,
  ]);
});

test('the report follows an unsaved edit', async () => {
  const { ask, path, type } = await start();
  expect((await ask('preamble/readLogs', { path }))?.reports[0]?.tone).toBe('good');
  await type('web/AGENTS.md', 'Keep components tiny.\n');
  const report = (await ask('preamble/lastRun', { path }))?.reports[0];
  expect(report?.sections[0]?.rows).toMatchObject([
    {
      name: 'web/AGENTS.md',
      patch: ['@@ -1,1 +1,1 @@', '-Keep components small.', '+Keep components tiny.'],
    },
  ]);
});

test("placeholders are filled from their own harness's log", async () => {
  const { ask, path, run } = await start();
  const setup = { path, harness: 'codex', cwd: run.cwd, options: {} };
  expect(await ask('preamble/loggedTexts', { setup })).toBeNull();
  await ask('preamble/readLogs', { path });
  const logged = await ask('preamble/loggedTexts', { setup });
  const { parts } = await ask('preamble/preview', { setup, bodies: [] });
  const textOf = (name: string) => logged?.texts[parts.find((part) => part.name === name)!.key];
  expect(logged?.label).toMatch(/^From the run of 2026-12-2/);
  expect(textOf('base instructions')).toBe('The base prose.');
  expect(textOf('bundled skills')).toMatch(/^- imagegen:[^]*skill-installer\/SKILL\.md\)$/);
  expect(await ask('preamble/loggedTexts', { setup: { ...setup, harness: 'dsh' } })).toBeNull();
});

test('an older run does not stand in for a newest one that cannot be read', async () => {
  const { ask, path, run, useOf } = await start();
  expect((await ask('preamble/readLogs', { path }))?.reports[0]?.tone).toBe('good');
  const header = { type: 'session', version: 99, id: 'new', cwd: run.cwd };
  run.install('~/.dsh/sessions/any/session-1/session.jsonl', [header], 3);
  expect(await ask('preamble/readLogs', { path })).toEqual({
    project: 'repo',
    reports: [],
    problem: expect.stringContaining('has format version 99'),
  });
  expect(await useOf('tides')).toBeUndefined();
});

test.each([
  ['has no header', () => 'garbage\n'],
  ['is damaged after its header', (header: string) => `${header}\ngarbage\n`],
])('a run is no match while a newer log %s', async (_, textOf) => {
  const { ask, path, run } = await start();
  const log = '~/.codex/sessions/rollout-3.jsonl';
  const text = textOf(JSON.stringify(run.localRecords()[0]));
  run.install(log, text, 3);
  const doubted = (await ask('preamble/readLogs', { path }))?.reports[0];
  expect(doubted?.tone).toBe('plain');
  expect(doubted?.sections[0]?.notes).toEqual([expect.stringContaining('rollout-3.jsonl')]);
  run.install(log, text, 0);
  expect((await ask('preamble/readLogs', { path }))?.reports[0]?.tone).toBe('good');
});

test('the report moves on to a run that ended after the logs were read', async () => {
  const { ask, path, run } = await start();
  expect((await ask('preamble/readLogs', { path }))?.reports[0]?.tone).toBe('good');
  const newer = JSON.stringify(run.localRecords()).replaceAll('components small', 'it short');
  run.install('~/.codex/sessions/rollout-3.jsonl', JSON.parse(newer), 3);
  const report = (await ask('preamble/lastRun', { path }))?.reports[0];
  expect([report?.tone, report?.facts[0]]).toEqual(['bad', expect.stringContaining('rollout-3')]);
});

test.each(['codex/cut', 'dsh/headless-cut'])(
  '%s gets no green tick, though it matches',
  async (name) => {
    const run = recordedRun(name);
    const log = name.startsWith('dsh') ? '.dsh/sessions/a/b/session' : '.codex/sessions/rollout-1';
    run.install(`~/${log}.jsonl`, run.localRecords());
    const { ask, pathOf } = await startServer(run.at);
    const report = (await ask('preamble/readLogs', { path: pathOf('AGENTS.md') }))?.reports[0];
    expect(report?.tone).toBe('bad');
    expect(report?.summary).toMatch(/the run cut: 1\..*matches the files/);
  },
);
