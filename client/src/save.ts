import * as vscode from 'vscode';

/** For files that the server has edited and the user is not working in, such as a baseline. */
export async function saveEdited(uris: readonly string[]): Promise<void> {
  for (const uri of uris) {
    await (await vscode.workspace.openTextDocument(vscode.Uri.parse(uri))).save();
  }
}
