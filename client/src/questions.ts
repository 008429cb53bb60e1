import * as vscode from 'vscode';

/**
 * For any question that can be asked while the panel has the focus. VS Code gives a webview its
 * focus back a moment after the palette closes, which would dismiss the question unanswered.
 */
export const STAYS_OPEN = { ignoreFocusOut: true } as const;

/** The active file, where it tells which project is meant; else a folder. */
export async function whereabouts(noFolder: string): Promise<vscode.Uri | undefined> {
  const active = vscode.window.activeTextEditor?.document.uri;
  const folders = vscode.workspace.workspaceFolders ?? [];
  const isTelling = active && (folders.length === 0 || vscode.workspace.getWorkspaceFolder(active));
  if (isTelling && active.scheme === 'file') return active;
  if (folders.length > 1) return (await vscode.window.showWorkspaceFolderPick(STAYS_OPEN))?.uri;
  if (folders.length === 0) void vscode.window.showErrorMessage(noFolder);
  return folders[0]?.uri;
}
