import type { ExtensionContext } from 'vscode';
import type { LanguageClient } from 'vscode-languageclient/node';
import type { Server } from './panel/server';

export interface ClientContext {
  readonly extension: ExtensionContext;
  /** It may not be running yet: a request starts it. Its handlers outlive a restart. */
  readonly client: LanguageClient;
  /** The same, with typed requests and an event for every change. */
  readonly server: Server;
}

/** Runs once, on activation. It must not start the server by itself. */
export type ClientFeature = (context: ClientContext) => void;
