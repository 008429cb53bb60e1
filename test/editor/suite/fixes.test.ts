import assert from 'node:assert/strict';
import fs from 'node:fs';
import * as vscode from 'vscode';
import { skill } from '../../support/workspace';
import { closeEditors, eventually, expectRules, project, replace, withSetting } from './support';

const SKILL = '.agents/skills/tide-chart/SKILL.md';
const BOM = '\ufeff';
/** It is Codex that skips a skill with a BOM, and other tests put dsh in the home. */
const FOR_CODEX = { '.codex': null };
const { executeCommand } = vscode.commands;

async function quickFix({ uri, lineCount }: vscode.TextDocument, title: RegExp) {
  const { edit, command } = await eventually(async () => {
    const all = new vscode.Range(0, 0, lineCount, 0);
    const actions = await executeCommand<vscode.CodeAction[]>(
      'vscode.executeCodeActionProvider',
      uri,
      all,
    );
    const action = actions.find((each) => title.test(each.title));
    assert.ok(action, `only ${actions.map((each) => each.title)}`);
    return action;
  });
  if (edit) assert.ok(await vscode.workspace.applyEdit(edit));
  if (command) await executeCommand(command.command, ...(command.arguments ?? []));
}

suite('fixes', () => {
  teardown(closeEditors);

  test('a quick fix repairs the name', async () => {
    const { document } = await project({ [SKILL]: skill('Tide_Chart') }).open(SKILL);
    await expectRules(document.uri, ['skill/name-format']);
    await quickFix(document, /tide-chart/);
    assert.equal(document.getText(), skill('tide-chart'));
    await expectRules(document.uri, []);
  });

  test('a quick fix moves a misplaced skill', async () => {
    const misplaced = '.agents/skill/tide-chart/SKILL.md';
    const { open, uri } = project({ [misplaced]: skill('tide-chart') });
    await quickFix((await open(misplaced)).document, /^Move/);
    assert.equal(fs.readFileSync(uri(SKILL).fsPath, 'utf8'), skill('tide-chart'));
  });

  test('a quick fix creates the config to disable a rule', async () => {
    const { document } = await project({ [SKILL]: skill('Tide_Chart') }).open(SKILL);
    await expectRules(document.uri, ['skill/name-format']);
    await quickFix(document, /^Disable .* for this file/);
    await expectRules(document.uri, []);
  });

  test('a removed BOM stays away at the next save', async () => {
    const { document } = await project({ ...FOR_CODEX, [SKILL]: BOM + skill('tide-chart') }).open(
      SKILL,
    );
    await expectRules(document.uri, ['skill/frontmatter']);
    await quickFix(document, /BOM/);
    await expectRules(document.uri, []);
    // The editor reloads by itself once its watcher tells it, which no API lets a test wait for.
    await executeCommand('workbench.action.files.revert');
    await replace(document, 'Steps.', 'More steps.');
    assert.ok(await document.save());
    const expected = skill('tide-chart').replace('Steps.', 'More steps.');
    assert.equal(fs.readFileSync(document.uri.fsPath, 'utf8'), expected);
  });

  test('the command applies the safe fixes, and removes a BOM without waiting for a save', async () => {
    const other = '.agents/skills/moorings/SKILL.md';
    const { open } = project({
      ...FOR_CODEX,
      [SKILL]: skill('Tide_Chart'),
      [other]: BOM + skill('moorings', 'Use when asked for a berth.'),
    });
    const { document } = await open(SKILL);
    await expectRules(document.uri, ['skill/name-format']);
    await executeCommand('preamble.fixAll');
    assert.equal(document.getText(), skill('tide-chart'));

    const { uri } = (await open(other)).document;
    await expectRules(uri, ['skill/frontmatter']);
    await executeCommand('preamble.fixAll');
    assert.equal(
      fs.readFileSync(uri.fsPath, 'utf8'),
      skill('moorings', 'Use when asked for a berth.'),
    );
  });

  test('saving applies the safe fixes, and keeps the line endings', () =>
    withSetting('editor.codeActionsOnSave', { 'source.fixAll.preamble': 'explicit' }, async () => {
      const crlf = skill('tide-chart').replaceAll('\n', '\r\n');
      const { document } = await project({ ...FOR_CODEX, [SKILL]: BOM + crlf }).open(SKILL);
      await replace(document, 'tide-chart', 'Tide_Chart');
      await expectRules(document.uri, ['skill/frontmatter', 'skill/name-format']);
      await executeCommand('workbench.action.files.save');
      await eventually(() => assert.equal(fs.readFileSync(document.uri.fsPath, 'utf8'), crlf));
      await expectRules(document.uri, []);
    }));
});
