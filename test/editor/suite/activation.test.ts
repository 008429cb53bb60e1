// Its name puts this file first, while the workspace is still empty.
import assert from 'node:assert/strict';
import * as vscode from 'vscode';
import { closeEditors, eventually, extension, project } from './support';

suite('activation', () => {
  teardown(closeEditors);

  test('no server starts until there is an agent file', async () => {
    const { client } = await extension();
    await project({ 'README.md': '# No agent here\n' }).open('README.md');
    // The extension's own search began earlier, and looks at no more files.
    await vscode.workspace.findFiles('**');
    assert.ok(client.needsStart());

    await project({ 'AGENTS.md': '# An agent\n' }).open('AGENTS.md');
    await eventually(() => assert.ok(client.isRunning()));
  });
});
