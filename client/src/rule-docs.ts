import * as vscode from 'vscode';
import type { ClientContext } from './context';

const SHOW_RULES = 'preamble.showRules';

export function ruleDocs({ extension }: ClientContext): void {
  const page = vscode.Uri.joinPath(extension.extensionUri, 'docs', 'rules.md');
  extension.subscriptions.push(
    vscode.commands.registerCommand(SHOW_RULES, (fragment?: string) =>
      vscode.commands.executeCommand('markdown.showPreviewToSide', page.with({ fragment })),
    ),
  );
}

/** The server links to a Markdown file, which would open as source and at its top. */
export function withRulePreview(diagnostic: vscode.Diagnostic): vscode.Diagnostic {
  const { code } = diagnostic;
  if (typeof code === 'object') {
    const query = JSON.stringify([code.target.fragment]);
    code.target = vscode.Uri.from({ scheme: 'command', path: SHOW_RULES, query });
  }
  return diagnostic;
}
