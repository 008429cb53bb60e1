import * as vscode from 'vscode';
import type { LanguageClient } from 'vscode-languageclient/node';
import { EDITOR_SETTINGS } from '../../server/src/protocol';
// `npm run docs` writes it from the harnesses.
import agentFiles from './agent-files.json';

export function editorSettings(): Record<string, unknown> {
  const configuration = vscode.workspace.getConfiguration();
  return Object.fromEntries(agentFiles.settings.map((name) => [name, configuration.get(name)]));
}

export function followEditorSettings(client: LanguageClient): vscode.Disposable {
  return vscode.workspace.onDidChangeConfiguration((event) => {
    if (
      client.isRunning() &&
      agentFiles.settings.some((name) => event.affectsConfiguration(name))
    ) {
      void client.sendNotification(EDITOR_SETTINGS, editorSettings());
    }
  });
}
