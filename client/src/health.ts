import * as vscode from 'vscode';
import { ErrorCodes, ResponseError, State, type LanguageClient } from 'vscode-languageclient/node';
import type { ClientContext } from './context';
import { AGENT_DOCUMENTS } from './documents';
import { notRunning, showFailure } from './panel/server';

const LOST_CONNECTION: readonly number[] = [
  ErrorCodes.ConnectionInactive,
  ErrorCodes.MessageWriteError,
  ErrorCodes.PendingResponseRejected,
];

/** Runs a command that needs the server. It starts one that is down, and says so if it ends. */
export async function withServer(client: LanguageClient, run: () => unknown): Promise<void> {
  try {
    await client.start();
    await run();
  } catch (error) {
    const isLost = error instanceof ResponseError && LOST_CONNECTION.includes(error.code);
    if (client.isRunning() && !isLost) throw error;
    showFailure(new Error(notRunning()));
  }
}

/** Shows whether the server runs, and restarts it. After a crash, the client does that itself. */
export function health({ extension, client }: ClientContext): void {
  const item = vscode.languages.createLanguageStatusItem('preamble.server', AGENT_DOCUMENTS);
  item.name = item.text = 'Preamble';

  function show(): void {
    const isDown = client.state !== State.Running && client.state !== State.Starting;
    const isOnSave = vscode.workspace.getConfiguration('preamble').get('run') === 'onSave';
    const running = isOnSave
      ? vscode.l10n.t('Checks on save')
      : vscode.l10n.t('Checks as you type');
    item.busy = client.state === State.Starting;
    item.detail = isDown ? vscode.l10n.t('The server is not running') : running;
    item.severity = vscode.LanguageStatusSeverity[isDown ? 'Error' : 'Information'];
    item.command = isDown
      ? { title: vscode.l10n.t('Restart'), command: 'preamble.restart' }
      : { title: vscode.l10n.t('Show Output'), command: 'preamble.showOutput' };
  }

  const { registerCommand } = vscode.commands;
  extension.subscriptions.push(
    item,
    client.onDidChangeState(show),
    vscode.workspace.onDidChangeConfiguration(show),
    registerCommand('preamble.showOutput', () => client.outputChannel.show()),
    registerCommand('preamble.restart', async () => {
      // One that hangs fails to stop in time, and is killed.
      await client.stop().catch(() => undefined);
      await withServer(client, () => undefined);
    }),
    // A server learns of trust when it starts, and may be starting right now.
    vscode.workspace.onDidGrantWorkspaceTrust(async () => {
      if (!client.needsStart()) await client.start().then(() => client.restart());
    }),
  );
  show();
}
