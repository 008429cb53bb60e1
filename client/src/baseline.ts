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
