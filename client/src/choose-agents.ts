import * as vscode from 'vscode';
import type { LanguageClient } from 'vscode-languageclient/node';
import { plainText, type ResultOf } from '../../server/src/protocol';
import type { ClientContext } from './context';
import { STAYS_OPEN, whereabouts } from './questions';

export function chooseAgents({ extension, client }: ClientContext): void {
  extension.subscriptions.push(
    vscode.commands.registerCommand('preamble.chooseAgents', (target: unknown) =>
      ask(client, target),
    ),
  );
}

async function ask(client: LanguageClient, target: unknown): Promise<void> {
  const noFolder = vscode.l10n.t('Open the folder of the project first.');
  const path = (target instanceof vscode.Uri ? target : await whereabouts(noFolder))?.fsPath;
  if (path === undefined) return;
  const choices: ResultOf<'preamble/agents'> = await client.sendRequest('preamble/agents', {
    path,
  });
  const chosen = await vscode.window.showQuickPick(
    choices.map(({ id, title, reason, isProposed }) => ({
      id,
      label: title,
      description: reason,
      picked: isProposed,
    })),
    {
      title: vscode.l10n.t('Choose Agents'),
      placeHolder: vscode.l10n.t('Which agents read this project?'),
      canPickMany: true,
      ...STAYS_OPEN,
    },
  );
  if (!chosen?.length) return;

  // Saving would take the user's own unsaved edits with it.
  const unsaved = vscode.workspace.textDocuments.filter(({ isDirty }) => isDirty);
  const { config, isApplied }: ResultOf<'preamble/nameAgents'> = await client.sendRequest(
    'preamble/nameAgents',
    { path, ids: chosen.map(({ id }) => id) },
  );
  if (!isApplied) {
    const message = vscode.l10n.t('{0} could not be edited. Set `harnesses` there.', config);
    return void vscode.window.showErrorMessage(plainText(message));
  }
  const { document } = await vscode.window.showTextDocument(vscode.Uri.file(config));
  if (!unsaved.includes(document)) await document.save();
}
