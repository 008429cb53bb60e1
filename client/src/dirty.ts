import * as vscode from 'vscode';
import type { LanguageClient } from 'vscode-languageclient/node';
import { DIRTY, type DirtyParams } from '../../server/src/protocol';

/** Tells the server whether a document has unsaved edits. */
export function sendDirty(client: LanguageClient, document: vscode.TextDocument): Promise<void> {
  const uri = client.code2ProtocolConverter.asUri(document.uri);
  return client.sendNotification(DIRTY, { uri, isDirty: document.isDirty } satisfies DirtyParams);
}

export function followDirty(client: LanguageClient): vscode.Disposable {
  return vscode.workspace.onDidChangeTextDocument(({ document, contentChanges }) => {
    // The flag changes in an event of its own. In one with an edit, it is still the old one.
    if (contentChanges.length === 0 && client.isRunning()) void sendDirty(client, document);
  });
}
