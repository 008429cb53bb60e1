// Which model tests the skills. The settings have the application's scope, so no workspace sets them.
import * as vscode from 'vscode';
import { t, type ModelChoice } from '../../../server/src/protocol';
import type { ClientContext } from '../context';
import { plain } from '../panel/editors';
import { STAYS_OPEN } from '../questions';
import { editorModels, idOf } from './editor-model';
import { accepted } from './refusal';

export function testSettings(): vscode.WorkspaceConfiguration {
  return vscode.workspace.getConfiguration('preamble.test');
}

export function chosenModel(): ModelChoice | undefined {
  const settings = testSettings();
  const model = settings.get<string>('model');
  const api = settings.get<ModelChoice['api']>('api', 'vscode');
  return model ? { api, model, baseUrl: settings.get<string>('baseUrl') } : undefined;
}

/** The name under which SecretStorage holds the key of an address. */
export function secretOf(address: string): string {
  return `key ${address}`;
}

export async function chooseModel(context: ClientContext): Promise<ModelChoice | undefined> {
  const title = t('Choose a Model for Skill Tests');
  const separator = (label: string): vscode.QuickPickItem => ({
    label,
    kind: vscode.QuickPickItemKind.Separator,
  });
  const items = editorModels().then(
    (models): (vscode.QuickPickItem & { api?: ModelChoice['api']; model?: string })[] => [
      separator(t('In VS Code, with no key')),
      ...models.map((model) => ({
        label: plain(model.name),
        description: plain(model.vendor),
        api: 'vscode' as const,
        model: idOf(model),
      })),
      separator(t('Your own endpoint')),
      { label: t('OpenAI-compatible endpoint…'), description: t('local ones too'), api: 'openai' },
      { label: t("Anthropic's API…"), api: 'anthropic' },
    ],
  );
  const { api, model = '' } =
    (await vscode.window.showQuickPick(items, { title, ...STAYS_OPEN })) ?? {};
  if (!api) return undefined;
  const choice = api === 'vscode' ? { api, model } : await askForEndpoint(context, api, title);
  if (!choice) return undefined;
  // The model comes last: until it is set, a run asks again, and never mixes two choices.
  const baseUrl = ('baseUrl' in choice && choice.baseUrl) || undefined;
  const steps = [['model'], ['api', api], ['baseUrl', baseUrl], ['model', choice.model]] as const;
  for (const [name, value] of steps) await testSettings().update(name, value, true);
  return choice;
}

async function askForEndpoint(
  { extension, server }: ClientContext,
  api: 'openai' | 'anthropic',
  title: string,
): Promise<ModelChoice | undefined> {
  const ask = async (options: vscode.InputBoxOptions): Promise<string | undefined> =>
    (await vscode.window.showInputBox({ title, ...STAYS_OPEN, ...options }))?.trim();
  const addressOf = async (baseUrl?: string): Promise<string> =>
    accepted(await server.ask('preamble/address', { api, model: '', baseUrl })).address;
  const chosen = chosenModel();
  const before = chosen?.api === api ? chosen : undefined;

  const baseUrl = await ask({
    prompt: t('What is the base URL? A local one is like http://localhost:11434/v1.'),
    value: before?.baseUrl || (await addressOf()),
    validateInput: (typed) =>
      addressOf(typed.trim()).then(
        () => '',
        ({ message }: Error) => message,
      ),
  });
  if (baseUrl === undefined) return undefined;
  const model = await ask({ prompt: t('What is the model called there?'), value: before?.model });
  if (!model) return undefined;
  const secret = secretOf(await addressOf(baseUrl));
  const key = await ask({
    prompt: t("What is the key? It goes to VS Code's secret storage. Leave it empty for none."),
    value: await extension.secrets.get(secret),
    password: true,
  });
  if (key === undefined) return undefined;
  await (key ? extension.secrets.store(secret, key) : extension.secrets.delete(secret));
  return { api, model, baseUrl };
}
