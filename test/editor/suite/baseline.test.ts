import assert from 'node:assert/strict';
import fs from 'node:fs';
import * as vscode from 'vscode';
import { skill } from '../../support/workspace';
import {
  closeEditors,
  diagnosticsOf,
  eventually,
  expectRules,
  project,
  rangeOf,
  replace,
} from './support';

const { executeCommand } = vscode.commands;
const SKILL = '.dsh/skills/tide-chart/SKILL.md';
const BASELINE = 'preamble-baseline.json';

function actionAt(document: vscode.TextDocument, needle: string, title: RegExp) {
  return eventually(async () => {
    const range = rangeOf(document, needle);
    const all = await executeCommand<vscode.CodeAction[]>(
      'vscode.executeCodeActionProvider',
      document.uri,
      range,
    );
    return all.find((action) => title.test(action.title)) ?? assert.fail(`no action ${title}`);
  });
}

suite('baselines', () => {
  teardown(closeEditors);

  test('Accept Current Findings saves the baseline and the config', async () => {
    const { open, uri } = project({ [SKILL]: skill('Tide_Chart') });
    await open(SKILL);
    await expectRules(uri(SKILL), ['skill/name-format']);
    await executeCommand('preamble.acceptFindings');
    assert.match(fs.readFileSync(uri(BASELINE).fsPath, 'utf8'), /"text": "Tide_Chart"/);
    assert.equal(fs.readFileSync(uri('preamble.yaml').fsPath, 'utf8'), `baseline: ${BASELINE}\n`);
    await expectRules(uri(SKILL), []);
  });

  test('a quick fix accepts a finding, and another removes its entry once it is mended', async () => {
    const { open, uri } = project({ [SKILL]: skill('Tide_Chart') });
    const { document } = await open(SKILL);
    const { command } = await actionAt(document, 'Tide_Chart', /^Accept this finding/);
    await executeCommand(command!.command, ...command!.arguments!);
    await expectRules(uri(SKILL), []);
    assert.match(fs.readFileSync(uri(BASELINE).fsPath, 'utf8'), /Tide_Chart/);

    await replace(document, 'Tide_Chart', 'tide-chart');
    const baseline = (await open(BASELINE)).document;
    await eventually(() =>
      assert.match(diagnosticsOf(baseline.uri)[0]!.message, /no longer needed/),
    );
    await vscode.workspace.applyEdit(
      (await actionAt(baseline, 'Tide_Chart', /^Remove this entry/)).edit!,
    );
    assert.deepEqual(JSON.parse(baseline.getText()).findings, []);
  });
});
