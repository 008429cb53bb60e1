import * as vscode from 'vscode';
import { State, type LanguageClient } from 'vscode-languageclient/node';
import { CHANGED, type Method, type ParamsOf, type ResultOf } from '../../../server/src/protocol';

/** The language server, as the panel and the views need it. */
export class Server {
  private readonly changes = new vscode.EventEmitter<void>();
  /** Fires when any answer may have changed: after an edit, and when the server starts or stops. */
  readonly onDidChange = this.changes.event;

  constructor(private readonly client: LanguageClient) {
    client.onNotification(CHANGED, () => this.changes.fire());
    client.onDidChangeState(({ newState }) => {
      if (newState !== State.Starting) this.changes.fire();
    });
  }

  get isRunning(): boolean {
    return this.client.isRunning();
  }

  /** Starts the server if it has not run yet. */
  ask<M extends Method>(method: M, params: ParamsOf<M>): Promise<ResultOf<M>> {
    return this.client.sendRequest(method, params);
  }

  /** For work that nobody asked for, whose failure is not worth a message. */
  log(error: unknown): void {
    this.client.outputChannel.appendLine(String(error));
  }
}
