import assert from 'node:assert/strict';
import * as vscode from 'vscode';
import { closeEditors, eventually, project } from './support';

const { executeCommand } = vscode.commands;
const PROMPT = `---
scopes: { transport: {} }
---
<!-- section: booking -->
Book nothing.

<!-- section: booking scope=transport -->
Book refundable tickets.
`;
const [LOSER, WINNER] = [3, 6];

suite('the jump to the override', () => {
  teardown(closeEditors);

  test('leads from a section to its winner, and back', async () => {
    const editor = await project({ 'travel.system.md': PROMPT }).open('travel.system.md');
    const lenses = await eventually(async () => {
      const found = await executeCommand<vscode.CodeLens[]>(
        'vscode.executeCodeLensProvider',
        editor.document.uri,
      );
      assert.deepEqual(
        found.map(({ range }) => range.start.line),
        [LOSER, WINNER],
      );
      return found;
    });
    assert.match(lenses[0]!.command!.title, /^Overridden by .* in scope transport$/);

    editor.selection = new vscode.Selection(LOSER, 16, LOSER, 16);
    await executeCommand('editor.action.revealDefinition');
    await eventually(() => assert.equal(editor.selection.active.line, WINNER));

    const { command, arguments: args = [] } = lenses[1]!.command!;
    await executeCommand(command, ...args);
    await eventually(() => assert.equal(editor.selection.active.line, LOSER));
  });
});
