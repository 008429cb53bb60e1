import assert from 'node:assert/strict';
import * as vscode from 'vscode';
import { closeEditors, eventually, project, rangeOf } from './support';

const PROMPT = `---
include: [tone.md]
variables:
  persona: a guide
---
<!-- section: identity -->
You are <<persona>>.
`;
const SKILL = '---\nname: tides\ndescription: Use when asked for tide times.\n\n---\nSteps.\n';

async function completions(uri: vscode.Uri, position: vscode.Position) {
  const list = await vscode.commands.executeCommand<vscode.CompletionList>(
    'vscode.executeCompletionItemProvider',
    uri,
    position,
  );
  // VS Code has a list of its own for skills, so a label may come twice.
  return list.items.map(({ label, detail = '' }) => {
    return `${typeof label === 'string' ? label : label.label}: ${detail}`;
  });
}

async function rename(document: vscode.TextDocument, needle: string, name: string) {
  const edit = await eventually(() =>
    vscode.commands.executeCommand<vscode.WorkspaceEdit>(
      'vscode.executeDocumentRenameProvider',
      document.uri,
      rangeOf(document, needle).start,
      name,
    ),
  );
  assert.ok(await vscode.workspace.applyEdit(edit));
}

suite('editing help', () => {
  teardown(closeEditors);

  test('a variable is completed from the list that typing opens', async () => {
    const editor = await project({ 'a.system.md': PROMPT, 'tone.md': 'Calm.' }).open('a.system.md');
    const { document } = editor;
    const inside = rangeOf(document, 'persona>>').start;
    await eventually(async () =>
      assert.ok((await completions(document.uri, inside)).includes('persona: a guide')),
    );
    const end = document.positionAt(PROMPT.length);
    editor.selection = new vscode.Selection(end, end);
    for (const text of '<<per') await vscode.commands.executeCommand('type', { text });
    await eventually(async () => {
      await vscode.commands.executeCommand('acceptSelectedSuggestion');
      assert.equal(document.lineAt(end.line).text, '<<persona>>');
    });
  });

  test('a skill is offered its fields and the snippets', async () => {
    const path = '.agents/skills/tides/SKILL.md';
    const { document } = await project({ [path]: SKILL }).open(path);
    await eventually(async () => {
      const items = await completions(document.uri, new vscode.Position(3, 0));
      assert.match(items.join('\n'), /^user-invocable: Read by dsh/m);
      assert.match(items.join('\n'), /^skill: A SKILL\.md/m);
    });
  });

  test('a variable is renamed in an included file too', async () => {
    const { open, uri } = project({ 'a.system.md': PROMPT, 'tone.md': 'Speak as <<persona>>.' });
    const { document } = await open('a.system.md');
    await rename(document, 'persona>>', 'role');
    assert.equal(document.getText(), PROMPT.replaceAll('persona', 'role'));
    const included = await vscode.workspace.openTextDocument(uri('tone.md'));
    assert.equal(included.getText(), 'Speak as <<role>>.');
  });
});
