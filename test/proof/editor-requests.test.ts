import { PassThrough } from 'node:stream';
import { expect, onTestFinished, test } from 'vitest';
import {
  createConnection,
  createMessageConnection,
  type CodeLens,
} from 'vscode-languageserver/node';
import { URI } from 'vscode-uri';
import { nodeDisk } from '../../server/src/files/node-disk';
import { serve } from '../../server/src/lsp/server';
import type { Method, ParamsOf, ResultOf } from '../../server/src/protocol';
import { recordedRun } from './support';

/** A server over the real disk, in a project where Codex loaded `tides` in one of two runs. */
async function start() {
  const run = recordedRun('codex/loaded');
  const loaded = run.localRecords();
  loaded[0].payload.base_instructions.text = 'The base prose.';
  run.install('~/.codex/sessions/rollout-1.jsonl', loaded.slice(0, 12), 1);
  run.install('~/.codex/sessions/rollout-2.jsonl', loaded, 2);

  const [up, down] = [new PassThrough(), new PassThrough()];
  const machine = { home: run.at('~/'), env: {}, platform: process.platform, date: '2026-01-02' };
  serve(createConnection(up, down), nodeDisk, machine);
  const connection = createMessageConnection(down, up);
  connection.listen();
  onTestFinished(async () => {
    await connection.sendRequest('shutdown');
    connection.dispose();
  });
  const uriOf = (name: string) => URI.file(run.at(name)).toString();
  await connection.sendRequest('initialize', {
    processId: null,
    rootUri: uriOf('.'),
    capabilities: {},
  });
  return {
    run,
    path: URI.parse(uriOf('AGENTS.md')).fsPath,
    ask: <M extends Method>(method: M, params: ParamsOf<M>) =>
      connection.sendRequest<ResultOf<M>>(method, params),
    open: (name: string, text: string) =>
      connection.sendNotification('textDocument/didOpen', {
        textDocument: { uri: uriOf(name), languageId: 'markdown', version: 1, text },
      }),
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
  const { ask, path, open } = await start();
  expect((await ask('preamble/readLogs', { path }))?.reports[0]?.tone).toBe('good');
  await open('web/AGENTS.md', 'Keep components tiny.\n');
  const report = (await ask('preamble/lastRun', { path }))?.reports[0];
  expect(report?.sections.at(-1)?.rows).toMatchObject([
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
