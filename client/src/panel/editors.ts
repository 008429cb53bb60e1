import * as vscode from 'vscode';
import type { Place } from '../../../server/src/protocol';
import { STAYS_OPEN } from '../questions';

export function pathOf(editor: vscode.TextEditor | undefined): string | undefined {
  return editor?.document.uri.scheme === 'file' ? editor.document.uri.fsPath : undefined;
}

export function rangeOf({ start, end }: Omit<Place, 'path'>): vscode.Range {
  return new vscode.Range(start.line, start.character, end.line, end.character);
}

/** Opens the place where its file is showing already, and never on top of the panel. */
export async function openPlace(place: Place, panelColumn?: vscode.ViewColumn): Promise<void> {
  const others = vscode.window.visibleTextEditors.filter(
    ({ viewColumn }) => viewColumn !== undefined && viewColumn !== panelColumn,
  );
  const editor = others.find((each) => pathOf(each) === place.path) ?? others[0];
  const { One, Beside, Active } = vscode.ViewColumn;
  const free = panelColumn === undefined ? Active : panelColumn === One ? Beside : One;
  const range = rangeOf(place);
  // A range of many lines, once selected, would be lost to the next key.
  const selection = range.isSingleLine ? range : new vscode.Range(range.start, range.start);
  await vscode.commands.executeCommand('vscode.open', vscode.Uri.file(place.path), {
    viewColumn: editor?.viewColumn ?? free,
    selection,
  });
}

/** For labels in quick picks and the status bar, where `$(name)` would turn into an icon. */
export function plain(text: string): string {
  return text.replaceAll('$(', '\\$(');
}

/** The file or folder whose project is meant. A home file is in many, so the panel's goes first. */
export async function subjectOf(): Promise<string | undefined> {
  const { window, workspace, commands } = vscode;
  const active = window.activeTextEditor;
  const isInFolder = active && workspace.getWorkspaceFolder(active.document.uri);
  const path =
    (isInFolder && pathOf(active)) ??
    (await commands.executeCommand<string | undefined>('preamble.shownPath')) ??
    pathOf(active) ??
    window.visibleTextEditors.map(pathOf).find(Boolean);
  if (path) return path;
  const [first, second] = workspace.workspaceFolders ?? [];
  if (!first) void window.showInformationMessage(vscode.l10n.t('Open a project first.'));
  return (second ? await window.showWorkspaceFolderPick(STAYS_OPEN) : first)?.uri.fsPath;
}
