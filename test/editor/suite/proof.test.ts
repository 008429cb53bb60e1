import assert from 'node:assert/strict';
import os from 'node:os';
import * as vscode from 'vscode';
import { writeTree } from '../scratch';
import { closeEditors, eventually, project, withSetting } from './support';

const SKILL = '.dsh/skills/tides/SKILL.md';

suite('session logs', () => {
  teardown(closeEditors);

  test('the setting brings the lens on a skill, and takes it away again', async () => {
    const { root, uri, open } = project({
      [SKILL]: '---\nname: tides\ndescription: Use when asked about tides.\n---\nSteps.\n',
    });
    const records = [
      { type: 'session', version: 0, id: 'one', cwd: root },
      { type: 'request/header', data: {} },
      { type: 'tool/call', data: { name: 'skill', arguments: '{"name":"tides"}' } },
    ];
    const log = records.map((record) => `${JSON.stringify(record)}\n`).join('');
    writeTree(os.homedir(), { '.dsh/sessions/any/session-one/session.jsonl': log });
    const expectLenses = (titles: string[]) =>
      eventually(async () => {
        const lenses = await vscode.commands.executeCommand<vscode.CodeLens[]>(
          'vscode.executeCodeLensProvider',
          uri(SKILL),
        );
        const own = lenses.filter(({ command }) => command?.command === 'preamble.verifyLastRun');
        assert.deepEqual(
          own.map(({ command }) => command?.title),
          titles,
        );
      });

    await open(SKILL);
    await withSetting('preamble.readLogs', true, () => expectLenses(['loaded in the last run']));
    await expectLenses([]);
  });
});
