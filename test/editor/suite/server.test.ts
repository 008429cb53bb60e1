import assert from 'node:assert/strict';
import * as vscode from 'vscode';
import { skill } from '../../support/workspace';
import { closeEditors, eventually, expectRules, extension, project, replace } from './support';

const SKILL = '.dsh/skills/tide-chart/SKILL.md';

suite('the language server', () => {
  teardown(closeEditors);

  test('comes back after it is killed, with the unsaved text', async () => {
    const { client } = await extension();
    const pid = () => client.serverProcess?.pid;
    const { document } = await project({ [SKILL]: skill('tide-chart') }).open(SKILL);
    await replace(document, 'tide-chart', 'Tide_Chart');
    await expectRules(document.uri, ['skill/name-format']);

    const killed = pid()!;
    process.kill(killed, 'SIGKILL');
    await eventually(() => assert.ok(client.isRunning() && pid() && pid() !== killed));
    await replace(document, 'description:', 'summary:');
    await expectRules(document.uri, ['skill/description-missing', 'skill/name-format']);
  });

  test('comes back when messages were sent to it as it died', async () => {
    const { client } = await extension();
    const { document } = await project({ [SKILL]: skill('Tide_Chart') }).open(SKILL);
    await expectRules(document.uri, ['skill/name-format']);

    const killed = client.serverProcess!.pid!;
    process.kill(killed, 'SIGKILL');
    // Blocks, so that the client writes before it can hear of the death.
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 500);
    await Promise.allSettled([1, 2, 3, 4].map(() => client.sendRequest('preamble/tokens', {})));
    await eventually(() => assert.ok(client.isRunning() && client.serverProcess?.pid !== killed));
    await replace(document, 'Tide_Chart', 'tide-chart');
    await expectRules(document.uri, []);
  });

  test('is started by a command that finds it down', async () => {
    const { client } = await extension();
    const { document } = await project({ [SKILL]: skill('Tide_Chart') }).open(SKILL);
    await expectRules(document.uri, ['skill/name-format']);
    await client.stop();
    await vscode.commands.executeCommand('preamble.fixAll');
    assert.equal(document.getText(), skill('tide-chart'));
  });

  test('restarts on command', async () => {
    const { document } = await project({ [SKILL]: skill('Tide_Chart') }).open(SKILL);
    await expectRules(document.uri, ['skill/name-format']);
    await vscode.commands.executeCommand('preamble.restart');
    await replace(document, 'Tide_Chart', 'tide-chart');
    await replace(document, 'description:', 'summary:');
    await expectRules(document.uri, ['skill/description-missing']);
  });
});
