import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import * as vscode from 'vscode';
import type { ClientContext } from '../../../client/src/context';
import { writeTree, type Tree } from '../scratch';

const PATIENCE = 90_000;

export function extension() {
  return vscode.extensions.getExtension<ClientContext>('preamble.vscode-preamble')!.activate();
}

/** A new git repository inside the workspace, so that no test sees another's files. */
export function project(files: Tree) {
  const workspace = vscode.workspace.workspaceFolders![0]!.uri.fsPath;
  const root = fs.mkdtempSync(path.join(workspace, 'case-'));
  writeTree(root, { '.git': null, ...files });
  const uri = (name: string) => vscode.Uri.file(path.join(root, name));
  return {
    root,
    uri,
    open: (name: string) => vscode.window.showTextDocument(uri(name), { preview: false }),
  };
}

/** Tries until `check` stops throwing. */
export async function eventually<T>(check: () => T | Thenable<T>): Promise<T> {
  for (const started = Date.now(); ; await sleep(50)) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() - started > PATIENCE) throw error;
    }
  }
}

export function diagnosticsOf(uri: vscode.Uri) {
  return vscode.languages.getDiagnostics(uri).filter(({ source }) => source === 'preamble');
}

export function rulesOf(uri: vscode.Uri) {
  return diagnosticsOf(uri).map(({ code }) => (typeof code === 'object' ? code.value : code));
}

export function expectRules(uri: vscode.Uri, rules: string[]) {
  return eventually(() => assert.deepEqual(rulesOf(uri), rules));
}

export function rangeOf(document: vscode.TextDocument, needle: string) {
  const start = document.getText().indexOf(needle);
  assert.notEqual(start, -1, `the document does not hold ${needle}`);
  return new vscode.Range(document.positionAt(start), document.positionAt(start + needle.length));
}

/** Changes the buffer, and leaves it unsaved. */
export async function replace(document: vscode.TextDocument, needle: string, text: string) {
  const edit = new vscode.WorkspaceEdit();
  edit.replace(document.uri, rangeOf(document, needle), text);
  assert.ok(await vscode.workspace.applyEdit(edit));
}

export async function withSetting(name: string, value: unknown, run: () => Promise<void>) {
  const set = (to: unknown) => vscode.workspace.getConfiguration().update(name, to, true);
  await set(value);
  await run().finally(() => set(undefined));
}

export async function closeEditors() {
  await vscode.workspace.saveAll();
  await vscode.commands.executeCommand('workbench.action.closeAllEditors');
}
