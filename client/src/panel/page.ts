import { randomUUID } from 'node:crypto';
import * as vscode from 'vscode';

/** The page starts empty. All that users wrote reaches it as data, in messages. */
export function pageOf(webview: vscode.Webview, dist: vscode.Uri): string {
  const nonce = randomUUID();
  const urlOf = (name: string): string =>
    attribute(webview.asWebviewUri(vscode.Uri.joinPath(dist, name)).toString());
  const policy = `default-src 'none'; style-src ${webview.cspSource}; font-src data:; script-src 'nonce-${nonce}'; base-uri 'none'; form-action 'none'`;
  return `<!DOCTYPE html>
<html lang="${attribute(vscode.env.language)}">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${attribute(policy)}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${attribute(vscode.l10n.t('Prompt Preview'))}</title>
<link rel="stylesheet" href="${urlOf('webview.css')}">
</head>
<body data-translations="${attribute(JSON.stringify(vscode.l10n.bundle ?? {}))}">
<script nonce="${nonce}" src="${urlOf('webview.js')}"></script>
</body>
</html>`;
}

function attribute(text: string): string {
  return text.replace(/[&"<>]/g, (character) => `&#${character.charCodeAt(0)};`);
}
