import * as vscode from 'vscode';
import type { LinkView } from '../../../server/src/protocol';
import { rangeOf } from './editors';

/** Applies it as the light bulb would. If the file has changed meanwhile, shows what is on offer. */
export async function applyQuickFix({ label, place }: LinkView): Promise<void> {
  const { executeCommand } = vscode.commands;
  const actions = await executeCommand<vscode.CodeAction[]>(
    'vscode.executeCodeActionProvider',
    vscode.Uri.file(place.path),
    rangeOf(place),
    vscode.CodeActionKind.QuickFix.value,
  );
  const action = actions.find(({ title }) => title.startsWith(label));
  if (!action) return executeCommand('editor.action.quickFix');
  const { edit, command } = action;
  if (edit && !(await vscode.workspace.applyEdit(edit))) return;
  if (command) await executeCommand(command.command, ...(command.arguments ?? []));
}
