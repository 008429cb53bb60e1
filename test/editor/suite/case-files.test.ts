import assert from 'node:assert/strict';
import * as vscode from 'vscode';
import { closeEditors, eventually, expectRules, project, replace } from './support';

const SKILL = '---\nname: tides\ndescription: Use when asked for tide times.\n---\nSteps.\n';
const TIDES = '.agents/skills/tides/SKILL.md';
const CASES = '.agents/skills/tides/evals/my-triggers.json';

async function casesWith(text: string) {
  const { open } = project({ [TIDES]: SKILL, [CASES]: text });
  // The workspace was empty when the editor started, so the skill is what starts the extension.
  await open(TIDES);
  return (await open(CASES)).document;
}

function expectOffer(document: vscode.TextDocument, offset: number, wanted: string) {
  return eventually(async () => {
    const { items } = await vscode.commands.executeCommand<vscode.CompletionList>(
      'vscode.executeCompletionItemProvider',
      document.uri,
      document.positionAt(offset),
    );
    const labels = items.map(({ label }) => (typeof label === 'string' ? label : label.label));
    assert.ok(labels.includes(wanted), labels.join());
  });
}

suite('a file of trigger cases', () => {
  teardown(closeEditors);

  test('gets a snippet while it is empty', async () => {
    await expectOffer(await casesWith(''), 0, 'Trigger cases');
  });

  test('has its keys completed, and a finding until the case is whole', async () => {
    const document = await casesWith('[{"query": "Tide?", }]');
    await expectOffer(document, document.getText().indexOf('}'), 'should_trigger');
    await replace(document, '}', '"should_trigger": 1}');
    await expectRules(document.uri, ['skill/cases']);
    await replace(document, '1', 'true');
    await expectRules(document.uri, []);
  });
});
