import * as vscode from 'vscode';
import type { LanguageClient } from 'vscode-languageclient/node';
import type { SkillDraft, SkillPlace } from '../../server/src/protocol';
import type { ClientContext } from './context';

export function newSkill({ extension, client }: ClientContext): void {
  extension.subscriptions.push(
    vscode.commands.registerCommand('preamble.newSkill', (target: unknown) => ask(client, target)),
  );
}

async function ask(client: LanguageClient, target: unknown): Promise<void> {
  const path = (target instanceof vscode.Uri ? target : await whereabouts())?.fsPath;
  if (path === undefined) return;
  const draft = (name: string, trigger = ''): Promise<SkillDraft> =>
    client.sendRequest('preamble/draftSkill', { path, name: name.trim(), trigger });
  const title = vscode.l10n.t('New Skill');

  const name = await vscode.window.showInputBox({
    title,
    prompt: vscode.l10n.t('What is the skill called?'),
    placeHolder: 'pdf-tools',
    ignoreFocusOut: true,
    validateInput: async (typed) => (await draft(typed)).fault,
  });
  if (name === undefined) return;

  const trigger = await vscode.window.showInputBox({
    title,
    prompt: vscode.l10n.t('When should the model use it? This opens its description.'),
    placeHolder: vscode.l10n.t('Use when the user asks to merge or split PDF files.'),
    ignoreFocusOut: true,
    validateInput: async (typed) =>
      typed.trim()
        ? (await draft(name, typed)).fault
        : vscode.l10n.t('Name the request or the situation that calls for the skill.'),
  });
  if (trigger === undefined) return;

  const skill = await draft(name, trigger);
  if (skill.fault !== undefined) return void vscode.window.showErrorMessage(skill.fault);
  const place = await pickPlace(skill.places, title);
  if (place) await create(vscode.Uri.file(place.path), skill.text);
}

/** The active file, where it tells which project is meant; else a folder. */
async function whereabouts(): Promise<vscode.Uri | undefined> {
  const active = vscode.window.activeTextEditor?.document.uri;
  const folders = vscode.workspace.workspaceFolders ?? [];
  const isTelling = active && (folders.length === 0 || vscode.workspace.getWorkspaceFolder(active));
  if (isTelling && active.scheme === 'file') return active;
  if (folders.length > 1) return (await vscode.window.showWorkspaceFolderPick())?.uri;
  if (folders.length === 0) {
    void vscode.window.showErrorMessage(vscode.l10n.t('Open the folder that the skill is for.'));
  }
  return folders[0]?.uri;
}

async function pickPlace(
  places: readonly SkillPlace[],
  title: string,
): Promise<SkillPlace | undefined> {
  if (places.length === 1) return places[0];
  return vscode.window.showQuickPick(
    places.map((place) => ({
      ...place,
      description: vscode.l10n.t('Read by {0}', place.harnesses),
    })),
    { title, placeHolder: vscode.l10n.t('Where should it go?'), ignoreFocusOut: true },
  );
}

async function create(uri: vscode.Uri, text: string): Promise<void> {
  const edit = new vscode.WorkspaceEdit();
  edit.createFile(uri, { contents: Buffer.from(text) });
  if (!(await vscode.workspace.applyEdit(edit))) {
    throw new Error(vscode.l10n.t('{0} could not be created.', uri.fsPath));
  }
  const document = await vscode.workspace.openTextDocument(uri);
  const end = document.positionAt(text.length);
  await vscode.window.showTextDocument(document, { selection: new vscode.Range(end, end) });
}
