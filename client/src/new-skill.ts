import * as vscode from 'vscode';
import type { LanguageClient } from 'vscode-languageclient/node';
import { plainText, type SkillDraft, type SkillPlace } from '../../server/src/protocol';
import type { ClientContext } from './context';
import { STAYS_OPEN, whereabouts } from './questions';

export function newSkill({ extension, client }: ClientContext): void {
  extension.subscriptions.push(
    vscode.commands.registerCommand('preamble.newSkill', (target: unknown) => ask(client, target)),
  );
}

async function ask(client: LanguageClient, target: unknown): Promise<void> {
  const noFolder = vscode.l10n.t('Open the folder that the skill is for.');
  const path = (target instanceof vscode.Uri ? target : await whereabouts(noFolder))?.fsPath;
  if (path === undefined) return;
  const draft = (name: string): Promise<SkillDraft> =>
    client.sendRequest('preamble/draftSkill', { path, name: name.trim() });
  const title = vscode.l10n.t('New Skill');

  const name = await vscode.window.showInputBox({
    title,
    prompt: vscode.l10n.t('What is the skill called?'),
    placeHolder: 'pdf-tools',
    ...STAYS_OPEN,
    validateInput: async (typed) => plainText((await draft(typed)).fault ?? ''),
  });
  if (name === undefined) return;

  const skill = await draft(name);
  if (skill.fault !== undefined) return void vscode.window.showErrorMessage(plainText(skill.fault));
  const place = await pickPlace(skill.places, title);
  if (place) await create(vscode.Uri.file(place.path), skill.text);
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
    { title, placeHolder: vscode.l10n.t('Where should it go?'), ...STAYS_OPEN },
  );
}

async function create(uri: vscode.Uri, text: string): Promise<void> {
  const edit = new vscode.WorkspaceEdit();
  edit.createFile(uri, { contents: Buffer.from(text) });
  if (!(await vscode.workspace.applyEdit(edit))) {
    throw new Error(vscode.l10n.t('{0} could not be created.', uri.fsPath));
  }
  const editor = await vscode.window.showTextDocument(uri);
  const blank = editor.document.positionAt(text.indexOf('…'));
  const rest = new vscode.Range(blank, editor.document.positionAt(text.length));
  const snippet = new vscode.SnippetString().appendPlaceholder('…');
  await editor.insertSnippet(snippet.appendText(text.slice(text.indexOf('…') + 1)), rest);
}
