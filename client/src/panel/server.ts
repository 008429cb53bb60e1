import * as vscode from 'vscode';
import { ErrorCodes, ResponseError, State, type LanguageClient } from 'vscode-languageclient/node';
import { CHANGED, type Method, type ParamsOf, type ResultOf } from '../../../server/src/protocol';

/** The language server, as the panel and the views need it. */
export class Server {
  private readonly changes = new vscode.EventEmitter<void>();
  /** Fires when any answer may have changed: after an edit, and when the server starts or stops. */
  readonly onDidChange = this.changes.event;
  private hasStarted = false;

  constructor(private readonly client: LanguageClient) {
    client.onNotification(CHANGED, () => this.changes.fire());
    client.onDidChangeState(({ newState }) => {
      this.hasStarted ||= newState !== State.Starting;
      this.changes.fire();
    });
  }

  get isRunning(): boolean {
    return this.client.isRunning();
  }

  /** Why no answer holds any more, while the server is down or restarting. */
  get outage(): string | undefined {
    if (!this.hasStarted || this.isRunning) return undefined;
    return this.client.state === State.Starting
      ? vscode.l10n.t('The Preamble server is restarting…')
      : notRunning();
  }

  /** It has stopped, and nothing is starting it again. */
  get isDown(): boolean {
    return this.outage !== undefined && this.client.state !== State.Starting;
  }

  ask<M extends Method>(
    method: M,
    params: ParamsOf<M>,
    token?: vscode.CancellationToken,
  ): Promise<ResultOf<M>> {
    return ask(this.client, method, params, token);
  }

  /** For work that nobody asked for, whose failure is not worth a message. */
  log(error: unknown): void {
    this.client.outputChannel.appendLine(String(error));
  }
}

/** Starts the server if it has not run yet. A failure's message is fit to be shown. */
export async function ask<M extends Method>(
  client: LanguageClient,
  method: M,
  params: ParamsOf<M>,
  token?: vscode.CancellationToken,
): Promise<ResultOf<M>> {
  try {
    return await (token
      ? client.sendRequest(method, params, token)
      : client.sendRequest(method, params));
  } catch (error) {
    client.outputChannel.appendLine(String(error));
    // Any other failure is the connection's, which breaks before the client's state changes.
    const isOwn = error instanceof ResponseError && error.code === ErrorCodes.InternalError;
    throw new Error(
      isOwn
        ? vscode.l10n.t('The Preamble server could not answer. Its output says why.')
        : notRunning(),
    );
  }
}

/** For work that the user asked for: `work().catch(showFailure)`. */
export function showFailure({ message }: Error): undefined {
  const actions = [
    { title: vscode.l10n.t('Restart'), command: 'preamble.restart' },
    { title: vscode.l10n.t('Show Output'), command: 'preamble.showOutput' },
  ];
  void vscode.window
    .showErrorMessage(message, ...actions)
    .then((action) => action && vscode.commands.executeCommand(action.command));
}

export function notRunning(): string {
  return vscode.l10n.t('The Preamble server is not running.');
}
