import assert from 'node:assert/strict';
import { once } from 'node:events';
import http from 'node:http';
import type { AddressInfo } from 'node:net';
import { mock } from 'node:test';
import * as vscode from 'vscode';
import { skill } from '../../support/workspace';
import { closeEditors, extension, project, withSetting } from './support';

const SKILL = '.dsh/skills/tides/SKILL.md';
const KEY = 'sk-stored-0123456789';

suite("a skill's cases", () => {
  teardown(closeEditors);

  test('a stored key goes only to its own address, and into no message that a trace would log', async () => {
    const { client, extension: context } = await extension();
    const { uri, open } = project({
      [SKILL]: skill('tides'),
      '.dsh/skills/tides/eval_queries.json': '[{"query": "High water?", "should_trigger": true}]',
    });
    await open(SKILL);
    const seen = new Map<unknown, unknown>();
    const endpoint = http.createServer(({ url, headers }, response) => {
      seen.set(url, headers.authorization);
      response.writeHead(401, { 'content-type': 'application/json' });
      response.end(JSON.stringify({ error: { message: `The key ${KEY} is unknown.` } }));
    });
    await once(endpoint.listen(0, '127.0.0.1'), 'listening');
    const origin = `http://127.0.0.1:${(endpoint.address() as AddressInfo).port}`;
    const addresses = [`${origin}/own`, `${origin}/other`];
    await context.secrets.store(`key ${addresses[0]}`, KEY);
    await context.workspaceState.update('agreedAddresses', addresses);
    const spies = [mock.method(client, 'sendRequest'), mock.method(client, 'sendNotification')];
    const run = async () =>
      void (await vscode.commands.executeCommand('preamble.testSkill', uri(SKILL)));
    try {
      await withSetting('preamble.test.api', 'openai', () =>
        withSetting('preamble.test.model', 'local', async () => {
          for (const address of addresses) await withSetting('preamble.test.baseUrl', address, run);
        }),
      );
      assert.deepEqual(
        [...seen],
        [
          ['/own/chat/completions', `Bearer ${KEY}`],
          ['/other/chat/completions', undefined],
        ],
      );
      // The mock repeats the key to both, and only the first run could know it for one.
      const calls = spies.flatMap(
        (spy) => spy.mock.calls as { arguments: unknown[]; result: unknown }[],
      );
      const [own] = calls.filter((call) => call.arguments[0] === 'preamble/runCases');
      const traced = JSON.stringify([
        calls.map((call) => call.arguments.slice(0, 2)),
        await own!.result,
      ]);
      assert.match(traced, /The key … is unknown/);
      assert.ok(!traced.includes(KEY));
    } finally {
      mock.restoreAll();
      endpoint.close();
    }
  });
});
