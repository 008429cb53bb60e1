import * as vscode from 'vscode';
import { DefinitionRequest } from 'vscode-languageclient/node';
import type { ClientContext } from './context';
import { goToLocations } from './go-to';

/**
 * F12 in an agent file. Markdown takes a heading for its own definition, and with two answers
 * VS Code only peeks. So the server's answer, where it has one, stands alone.
 */
export function definition({ extension, client }: ClientContext): void {
  const go = async (): Promise<unknown> => {
    const editor = vscode.window.activeTextEditor;
    if (!editor) return;
    const { document, selection } = editor;
    const provider = client.getFeature(DefinitionRequest.method).getProvider(document);
    const { token } = new vscode.CancellationTokenSource();
    const links = await provider?.provideDefinition(document, selection.active, token);
    const targets = ((links ?? []) as vscode.LocationLink[]).map(
      ({ targetUri, targetRange }) => new vscode.Location(targetUri, targetRange),
    );
    if (targets.length > 0) return goToLocations(document.uri, selection.active, targets);
    return vscode.commands.executeCommand('editor.action.revealDefinition');
  };
  extension.subscriptions.push(vscode.commands.registerCommand('preamble.goToDefinition', go));
}
