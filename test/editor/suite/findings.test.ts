import assert from 'node:assert/strict';
import fs from 'node:fs';
import os from 'node:os';
import * as vscode from 'vscode';
import { skill } from '../../support/workspace';
import { writeTree } from '../scratch';
import {
  closeEditors,
  diagnosticsOf,
  eventually,
  expectRules,
  extension,
  project,
  rangeOf,
  replace,
  rulesOf,
  withSetting,
} from './support';

const SKILL = '.dsh/skills/tide-chart/SKILL.md';
const OTHER = '.dsh/skills/moorings/SKILL.md';
const OVERRIDE = 'AGENTS.override.md';
const { executeCommand } = vscode.commands;

suite('findings', () => {
  teardown(closeEditors);

  test('a bad name is underlined before it is saved', async () => {
    const { document } = await project({ [SKILL]: skill('tide-chart') }).open(SKILL);
    await replace(document, 'tide-chart', 'Tide_Chart');
    await expectRules(document.uri, ['skill/name-format']);
    const [{ range, severity }] = diagnosticsOf(document.uri) as [vscode.Diagnostic];
    assert.ok(document.isDirty);
    assert.deepEqual(range, rangeOf(document, 'Tide_Chart'));
    assert.equal(severity, vscode.DiagnosticSeverity.Error);
  });

  test('in onSave mode they wait for the save', () =>
    withSetting('preamble.run', 'onSave', async () => {
      const { open } = project({
        [SKILL]: skill('Tide_Chart'),
        [OTHER]: skill('Moorings', 'Use when asked for a berth.'),
      });
      const { document } = await open(SKILL);
      await expectRules(document.uri, ['skill/name-format']);
      await replace(document, 'Tide_Chart', 'tide-chart');
      // The server answers in order, so by now it has seen the edit.
      await expectRules((await open(OTHER)).document.uri, ['skill/name-format']);
      assert.deepEqual(rulesOf(document.uri), ['skill/name-format']);
      await document.save();
      await expectRules(document.uri, []);
    }));

  test('in onSave mode they follow the disk, and unsaved text reaches no other file', () =>
    withSetting('preamble.run', 'onSave', async () => {
      const { open, root } = project({
        'a.system.md': '---\ninclude: [part.md]\n---\nHello.\n',
        'part.md': '<!-- section: part -->\nHi.\n',
        [SKILL]: skill('tide-chart'),
      });
      const prompt = (await open('a.system.md')).document;
      const part = (await open('part.md')).document;
      await replace(part, '<!--', '---\ninclude: [a.system.md]\n---\n<!--');
      const { document } = await open(SKILL);
      writeTree(root, { [SKILL]: skill('Tide_Chart') });
      await expectRules(document.uri, ['skill/name-format']);
      assert.deepEqual([prompt.uri, part.uri].flatMap(rulesOf), []);
    }));

  test('a deleted file counts only while its tab has unsaved edits, also after a restart', async () => {
    const { open, uri } = project({ '.codex': null, 'AGENTS.md': 'A.\n', [OVERRIDE]: 'B.\n' });
    const agents = (await open('AGENTS.md')).document.uri;
    const { document } = await open(OVERRIDE);
    await expectRules(agents, ['instructions/overridden']);
    fs.rmSync(uri(OVERRIDE).fsPath);
    await expectRules(agents, []);

    await replace(document, 'B.', 'Typed.');
    await expectRules(agents, ['instructions/overridden']);
    await executeCommand('preamble.restart');
    await expectRules(agents, ['instructions/overridden']);
    await executeCommand('workbench.action.files.revert');
    await expectRules(agents, []);
  });

  test("a change in a harness's home reaches an open file", async () => {
    const rival = '.dsh/skills/tide-chart';
    const { open } = project({ '.dsh': null, [SKILL]: skill('tide-chart') });
    const { document } = await open(SKILL);
    const lenses = () =>
      executeCommand<vscode.CodeLens[]>('vscode.executeCodeLensProvider', document.uri);
    assert.deepEqual(await lenses(), []);
    writeTree(os.homedir(), { [`${rival}/SKILL.md`]: skill('tide-chart') });
    const loser = vscode.Uri.file(`${os.homedir()}/${rival}/SKILL.md`);
    await expectRules(loser, ['skill/shadowed']);
    assert.match((await lenses())[0]!.command!.title, /^Overrides ~\/\.dsh/);
    fs.rmSync(`${os.homedir()}/${rival}`, { recursive: true });
    await expectRules(loser, []);
  });

  test('the check task fills Problems', async () => {
    // While the server has findings of its own, the API hides the task's, which share their owner.
    const { client } = await extension();
    await client.start();
    await client.stop();
    const { uri } = project({ [SKILL]: skill('Tide_Chart') });
    const tasks = await vscode.tasks.fetchTasks({ type: 'preamble' });
    let exitCode: number | undefined;
    const listener = vscode.tasks.onDidEndTaskProcess((event) => (exitCode = event.exitCode));
    await vscode.tasks.executeTask(tasks.find(({ name }) => name === 'check')!);
    await eventually(() => assert.equal(exitCode, 1)).finally(() => listener.dispose());
    await expectRules(uri(SKILL), ['skill/name-format']);
    assert.equal(diagnosticsOf(uri(SKILL))[0]!.range.start.line, 1);
    assert.match(diagnosticsOf(uri(SKILL))[0]!.message, /^[^`]*“[^`]*$/);
    await client.start();
  });

  test('Check Workspace reports closed files, and follows them on disk', async () => {
    const { root, uri } = project({ [SKILL]: skill('Tide_Chart') });
    await eventually(async () => {
      await executeCommand('preamble.checkWorkspace');
      assert.deepEqual(rulesOf(uri(SKILL)), ['skill/name-format']);
    });
    writeTree(root, {
      [SKILL]: skill('tide-chart'),
      [OTHER]: skill('Moorings', 'Use when asked for a berth.'),
    });
    await expectRules(uri(SKILL), []);
    await expectRules(uri(OTHER), ['skill/name-format']);
    await executeCommand('preamble.restart');
    writeTree(root, { [SKILL]: skill('Tide_Chart') });
    await expectRules(uri(SKILL), ['skill/name-format']);
    await expectRules(uri(OTHER), ['skill/name-format']);
  });
});
