import * as vscode from 'vscode';
import type { ClientContext } from './context';

export function fixAll({ extension }: ClientContext): void {
  const action = { kind: 'source.fixAll.preamble', apply: 'first' };
  extension.subscriptions.push(
    vscode.commands.registerCommand('preamble.fixAll', () =>
      vscode.commands.executeCommand('editor.action.codeAction', action),
    ),
  );
}
