import * as vscode from 'vscode';
import { COMMANDS, t } from '../../server/src/protocol';
import type { ClientContext } from './context';
import { withServer } from './health';

export function fixAll({ extension, client }: ClientContext): void {
  extension.subscriptions.push(
    vscode.commands.registerCommand('preamble.fixAll', () => {
      const document = vscode.window.activeTextEditor?.document;
      return withServer(client, async () => {
        if (document && (await fix(document))) return;
        void vscode.window.showInformationMessage(t('Preamble has no safe fix for this file.'));
      });
    }),
  );
}

/** Whether there was anything to fix. */
async function fix(document: vscode.TextDocument): Promise<boolean> {
  const { uri, version } = document;
  const [action] = await vscode.commands.executeCommand<vscode.CodeAction[]>(
    'vscode.executeCodeActionProvider',
    uri,
    new vscode.Range(0, 0, 0, 0),
    'source.fixAll.preamble',
  );
  if (!action) return false;
  if (document.version !== version) return fix(document);
  if (action.edit) await vscode.workspace.applyEdit(action.edit);
  // The action's own command waits for a save, and none is under way.
  if (action.command) await vscode.commands.executeCommand(COMMANDS.removeBom, uri.toString());
  return true;
}
