import * as vscode from 'vscode';
import { COMMANDS } from '../../server/src/protocol';
import type { ClientContext } from './context';
import { withServer } from './health';
import { subjectOf } from './panel/editors';

export function baseline({ extension, client }: ClientContext): void {
  extension.subscriptions.push(
    vscode.commands.registerCommand('preamble.acceptFindings', () =>
      withServer(client, async () => {
        const path = await subjectOf();
        if (path === undefined) return;
        await vscode.commands.executeCommand(COMMANDS.accept, vscode.Uri.file(path).toString());
      }),
    ),
  );
}

/** The server edits the baseline, which is seldom open. CI sees the change only once it is saved. */
export async function saveEdited(uris: readonly string[]): Promise<void> {
  for (const uri of uris) {
    await (await vscode.workspace.openTextDocument(vscode.Uri.parse(uri))).save();
  }
}
