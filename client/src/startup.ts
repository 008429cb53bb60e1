import * as vscode from 'vscode';
import type { ClientContext } from './context';
import { AGENT_DOCUMENTS, AGENT_FILES, mayBePrompt, PLAIN_DOCUMENTS } from './documents';

/** Starts the server at the first sign of an agent file, and not before. */
export function startup({ extension, client }: ClientContext): void {
  const watcher = vscode.workspace.createFileSystemWatcher(AGENT_FILES, false, true, true);
  const waiting = vscode.Disposable.from(
    watcher,
    watcher.onDidCreate(start),
    vscode.workspace.onDidOpenTextDocument(startFor),
    vscode.workspace.onDidChangeTextDocument(({ document }) => startFor(document)),
    vscode.workspace.onDidChangeWorkspaceFolders(search),
  );
  extension.subscriptions.push(waiting);
  if (vscode.workspace.textDocuments.some(isAgentFile)) start();
  else void search();

  function start(): void {
    waiting.dispose();
    void client.start();
  }

  function startFor(document: vscode.TextDocument): void {
    if (isAgentFile(document)) start();
  }

  async function search(): Promise<void> {
    const found = await vscode.workspace.findFiles(AGENT_FILES, '**/node_modules/**', 1);
    if (found.length > 0) start();
  }
}

function isAgentFile(document: vscode.TextDocument): boolean {
  if (vscode.languages.match(AGENT_DOCUMENTS, document) > 0) return true;
  return vscode.languages.match(PLAIN_DOCUMENTS, document) > 0 && mayBePrompt(document.getText());
}
