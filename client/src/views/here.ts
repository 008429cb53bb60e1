import * as vscode from 'vscode';
import { plainText, t } from '../../../server/src/protocol';
import { pathOf, plain } from '../panel/editors';
import { showFailure, type Server } from '../panel/server';

type Item = vscode.QuickPickItem & { open?: () => unknown };

/** "Which instructions apply here?" for any file or folder. */
export function showInstructionsHere(
  server: Server,
  showStep: (path: string) => void,
): vscode.Disposable {
  async function ask(target?: vscode.Uri): Promise<void> {
    const path = target?.fsPath ?? pathOf(vscode.window.activeTextEditor);
    if (path === undefined) {
      return void vscode.window.showInformationMessage(t('Open a file of the project first.'));
    }
    const { label, groups } = await server.ask('preamble/here', { path });
    const { Separator } = vscode.QuickPickItemKind;
    const items = groups.flatMap(({ title, rows }): Item[] => [
      { label: title, kind: Separator },
      ...rows.map(({ path: file, label, description = '', detail }) => ({
        label: plain(label),
        description: plain(description),
        detail: detail && plain(plainText(detail)),
        open: () => file && vscode.commands.executeCommand('vscode.open', vscode.Uri.file(file)),
      })),
    ]);
    const inPanel: Item = {
      label: t('Show what the model has then'),
      iconPath: new vscode.ThemeIcon('comment-discussion'),
      open: () => showStep(path),
    };
    const picked = await vscode.window.showQuickPick(
      [...items, { label: '', kind: Separator }, inPanel],
      { title: t('Instructions that apply at {0}', label) },
    );
    await picked?.open?.();
  }
  return vscode.commands.registerCommand('preamble.instructionsHere', (target?: vscode.Uri) =>
    ask(target).catch(showFailure),
  );
}
