import assert from 'node:assert/strict';
import * as vscode from 'vscode';
import { skill } from '../../support/workspace';
import { closeEditors, expectRules, project, rangeOf } from './support';

const SKILL = '.agents/skills/tides/SKILL.md';

suite('a long description', () => {
  teardown(closeEditors);

  test('gives its last sentence to the body', async () => {
    const [kept, moved] = [
      `Use when ${'sailing, '.repeat(50)}or fishing. Prints tides.`,
      'Each row gives the height at one port.',
    ];
    const { document } = await project({ [SKILL]: skill('tides', `${kept} ${moved}`) }).open(SKILL);
    await expectRules(document.uri, ['skill/description-length']);
    const actions = await vscode.commands.executeCommand<vscode.CodeAction[]>(
      'vscode.executeCodeActionProvider',
      document.uri,
      rangeOf(document, moved),
    );
    const action = actions.find(({ title }) => title.includes('into the body'));
    assert.ok(action?.edit && (await vscode.workspace.applyEdit(action.edit)));
    assert.equal(document.getText(), skill('tides', kept).replace('Steps', `\n${moved}\n\nSteps`));
    await expectRules(document.uri, []);
  });
});
