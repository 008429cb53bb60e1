import assert from 'node:assert/strict';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import * as vscode from 'vscode';
import { skill } from '../../support/workspace';
import { writeTree } from '../scratch';
import { closeEditors, project, replace } from './support';

const SKILL = '.dsh/skills/tide-chart/SKILL.md';

async function invoke(name: string, file: string) {
  const options = { input: { path: file }, toolInvocationToken: undefined };
  const { content } = await vscode.lm.invokeTool(`preamble_${name}`, options);
  return content.map((part) => (part as vscode.LanguageModelTextPart).value).join('');
}

suite("tools for VS Code's agent", () => {
  teardown(closeEditors);

  test('check gives the findings, and why gives the reason', async () => {
    const { root, uri, open } = project({ [SKILL]: skill('Tide_Chart') });
    assert.match(await invoke('check', root), /skill\/name-format[^]*Tide_Chart/);
    assert.match(await invoke('why', uri(SKILL).fsPath), /dsh +dropped/);
    const { document } = await open(SKILL);
    await replace(document, 'Tide_Chart', 'tide-chart');
    assert.match(await invoke('check', root), /Unsaved edits were not seen.*SKILL\.md/);
    await document.save();
    assert.match(await invoke('check', root), /no findings/);
  });

  test('they give nothing from outside the project', async () => {
    const outside = path.join(os.homedir(), 'outside');
    const own = path.join(os.homedir(), '.dsh/skills/finch');
    writeTree(outside, { '.git': null, [SKILL]: skill('Canary_Name') });
    writeTree(own, { 'SKILL.md': skill('Finch_Home') });
    try {
      const { root, uri } = project({ '.dsh/skills/tide-chart': null });
      fs.symlinkSync(path.join(outside, SKILL), uri(SKILL).fsPath);
      fs.symlinkSync(outside, uri('link').fsPath, 'junction');
      assert.match(await invoke('check', root), /skill\/name-format/);
      for (const name of ['check', 'why']) {
        assert.doesNotMatch(await invoke(name, root), /canary|finch/i);
        for (const file of [outside, uri(`link/${SKILL}`).fsPath]) {
          await assert.rejects(invoke(name, file), /inside the workspace/);
        }
      }
    } finally {
      for (const folder of [outside, own]) fs.rmSync(folder, { recursive: true });
    }
  });
});
