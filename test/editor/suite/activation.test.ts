// Its name puts this file first, while the workspace is still empty.
import assert from 'node:assert/strict';
import * as vscode from 'vscode';
import { closeEditors, eventually, expectRules, extension, project, replace } from './support';

suite('activation', () => {
  teardown(closeEditors);

  test('no server starts until there is an agent file', async () => {
    const { client } = await extension();
    await project({ 'README.md': '# No agent here\n' }).open('README.md');
    const { open, uri } = project({ 'notes.txt': 'Hello.\n```\n<<interface>>\n```\n' });
    const { document } = await open('notes.txt');
    // The extension's own search began earlier, and looks at no more files.
    await vscode.workspace.findFiles('**');
    assert.ok(client.needsStart());

    await replace(document, 'Hello.', '<!-- section: greeting -->\nHello, <<custmer>>.');
    await eventually(() => assert.ok(client.isRunning()));
    await expectRules(uri('notes.txt'), ['template/undefined']);
  });
});
