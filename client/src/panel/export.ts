import * as vscode from 'vscode';
import {
  plainText,
  type ChannelId,
  type Exported,
  type ExportParams,
  type Setup,
} from '../../../server/src/protocol';
import { STAYS_OPEN } from '../questions';
import type { Choices } from './choices';
import { exportFormats, languageOf } from './formats';
import type { Server } from './server';

const MESSAGE_MS = 3000;

export async function copyChannel(server: Server, setup: Setup, channel: ChannelId): Promise<void> {
  const exported = await unlessRefused(server, { setup, format: 'text', channel });
  if (!exported) return;
  await vscode.env.clipboard.writeText(exported.text);
  vscode.window.setStatusBarMessage(vscode.l10n.t('Copied the exact text'), MESSAGE_MS);
}

/** Opens the prompt as a new, unsaved document, and gives the notes on it. */
export async function exportPrompt(server: Server, choices: Choices): Promise<readonly string[]> {
  const { setup, exportFields } = choices;
  const exported = setup && (await unlessRefused(server, { ...exportFields, setup }));
  if (!exported) return [];
  const language = languageOf(exportFields.format);
  const document = await vscode.workspace.openTextDocument({ content: exported.text, language });
  await vscode.window.showTextDocument(document);
  return exported.notes;
}

/** The command: it asks for the format alone, and takes the other fields from the panel. */
export async function askAndExport(
  server: Server,
  choices: Choices,
  showFields: () => void,
): Promise<void> {
  const picked = await vscode.window.showQuickPick(exportFormats(choices.setup), {
    placeHolder: vscode.l10n.t('Export the prompt as…'),
    ...STAYS_OPEN,
  });
  if (!picked) return;
  choices.exportFields = { ...choices.exportFields, format: picked.format };
  const notes = await exportPrompt(server, choices);
  if (notes.length === 0) return;
  const actions = picked.format === 'text' ? [] : [vscode.l10n.t('Show the Fields')];
  void vscode.window
    .showWarningMessage(inert(notes.join(' ')), ...actions)
    .then((action) => action && showFields());
}

async function unlessRefused(server: Server, params: ExportParams): Promise<Exported | undefined> {
  const exported = await server.ask('preamble/export', params);
  if (exported.refusal === undefined) return exported;
  void vscode.window.showErrorMessage(inert(exported.refusal));
  return undefined;
}

/** A notification would turn `[label](command:…)` in a user's text into a link. */
function inert(message: string): string {
  return plainText(message).replaceAll('](', ']\u200b(');
}
