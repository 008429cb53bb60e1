import * as vscode from 'vscode';
import type { ChannelId, Setup } from '../../../server/src/protocol';
import type { Server } from './server';

const MESSAGE_MS = 3000;

export async function copyChannel(server: Server, setup: Setup, channel: ChannelId): Promise<void> {
  const text = await server.ask('preamble/export', { setup, format: 'text', channel });
  await vscode.env.clipboard.writeText(text);
  vscode.window.setStatusBarMessage(vscode.l10n.t('Copied the exact text'), MESSAGE_MS);
}

/** Opens the prompt as a new, unsaved document. */
export async function exportPrompt(server: Server, setup: Setup): Promise<void> {
  const formats = [
    { format: 'text', language: 'markdown', label: vscode.l10n.t('Text') },
    { format: 'openai', language: 'json', label: vscode.l10n.t('OpenAI request body') },
    { format: 'anthropic', language: 'json', label: vscode.l10n.t('Anthropic request body') },
  ] as const;
  const picked = await vscode.window.showQuickPick(formats, {
    placeHolder: vscode.l10n.t('Export the prompt as…'),
  });
  if (!picked) return;
  const content = await server.ask('preamble/export', { setup, format: picked.format });
  const document = await vscode.workspace.openTextDocument({ content, language: picked.language });
  await vscode.window.showTextDocument(document);
}
