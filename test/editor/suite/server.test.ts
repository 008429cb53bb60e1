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

  test('restarts on command', async () => {
    const { document } = await project({ [SKILL]: skill('Tide_Chart') }).open(SKILL);
    await expectRules(document.uri, ['skill/name-format']);
    await vscode.commands.executeCommand('preamble.restart');
    await replace(document, 'Tide_Chart', 'tide-chart');
    await replace(document, 'description:', 'summary:');
    await expectRules(document.uri, ['skill/description-missing']);
  });
});
