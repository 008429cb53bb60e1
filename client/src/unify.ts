import * as vscode from 'vscode';
import { COMMANDS, t } from '../../server/src/protocol';
import type { ClientContext } from './context';
import { withServer } from './health';
import { STAYS_OPEN } from './questions';

export function unify({ extension, client }: ClientContext): void {
  extension.subscriptions.push(
    vscode.commands.registerCommand('preamble.unify', async () => {
      const active = vscode.window.activeTextEditor?.document.uri;
      const folders = vscode.workspace.workspaceFolders ?? [];
      const place =
        active && vscode.workspace.getWorkspaceFolder(active)
          ? active
          : (folders.length > 1
              ? await vscode.window.showWorkspaceFolderPick(STAYS_OPEN)
              : folders[0]
            )?.uri;
      if (!place && folders.length > 0) return;
      const options = { location: vscode.ProgressLocation.Window, title: t('Unify instructions') };
      await withServer(client, async () => {
        await vscode.window.withProgress(options, () =>
          vscode.commands.executeCommand(COMMANDS.unify, place?.toString()),
        );
      });
    }),
  );
}
