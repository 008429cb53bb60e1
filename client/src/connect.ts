import fs from 'node:fs';
import path from 'node:path';
import * as vscode from 'vscode';
import { HOOK_NAME, plainText, t, type ResultOf } from '../../server/src/protocol';
import type { ClientContext } from './context';
import { STAYS_OPEN } from './questions';

export function connect(context: ClientContext): void {
  const { extension } = context;
  // The extension's folder changes with each update, so hooks run a script that stays and leads there.
  const script = path.join(extension.globalStorageUri.fsPath, `${HOOK_NAME}.js`);
  const writeScript = (): void => {
    const current = extension.asAbsolutePath(`dist/${HOOK_NAME}.js`);
    fs.mkdirSync(path.dirname(script), { recursive: true });
    fs.writeFileSync(script, `require(${JSON.stringify(current)});\n`);
  };
  if (fs.existsSync(script)) writeScript();
  extension.subscriptions.push(
    vscode.commands.registerCommand('preamble.connectAgent', () =>
      ask(context, script, writeScript),
    ),
  );
}

async function ask(
  { client }: ClientContext,
  script: string,
  writeScript: () => void,
): Promise<void> {
  const all = await client.sendRequest<ResultOf<'preamble/connections'>>('preamble/connections', {
    script,
  });
  const picked = await vscode.window.showQuickPick(
    all.map((each) => ({
      ...each,
      label: each.title,
      description: each.isConnected ? t('connected') : undefined,
    })),
    {
      placeHolder: t('Which agent should be shown the findings that its edits cause?'),
      ...STAYS_OPEN,
    },
  );
  if (!picked) return;
  const { id, title, isConnected, changes, fault } = picked;
  if (fault) return void vscode.window.showErrorMessage(plainText(fault));
  const detail = changes
    .map(({ path: file, own }) =>
      [isConnected ? t('Remove from {0}:', file) : t('Add to {0}:', file), own].join('\n'),
    )
    .join('\n\n');
  const [question, answer] = isConnected
    ? [t('Disconnect {0}?', title), t('Disconnect')]
    : [t('Connect {0}? Its hook needs Node 20 or later on the PATH.', title), t('Connect')];
  if (!(await vscode.window.showInformationMessage(question, { modal: true, detail }, answer)))
    return;
  writeScript();
  const { isDone, message } = await client.sendRequest<ResultOf<'preamble/connect'>>(
    'preamble/connect',
    { script, id, isWanted: !isConnected },
  );
  if (isDone) void vscode.window.showInformationMessage(plainText(message));
  else void vscode.window.showErrorMessage(plainText(message));
}
