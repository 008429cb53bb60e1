import * as vscode from 'vscode';
import {
  ErrorAction,
  LanguageClient,
  TransportKind,
  type ErrorHandler,
} from 'vscode-languageclient/node';
import { COMMANDS } from '../../server/src/protocol';
import { isWorkspaceChecked } from './check-workspace';
import { followDirty, sendDirty } from './dirty';
import { SYNCED_DOCUMENTS } from './documents';
import { editorSettings, followEditorSettings } from './editor-settings';
import { peekAtTargets } from './go-to';
import { chosenRevisions } from './proof/revisions';
import { withRulePreview } from './rule-docs';
import { saveEdited } from './save';

export function createClient(extension: vscode.ExtensionContext): LanguageClient {
  const run = {
    module: extension.asAbsolutePath('dist/server.js'),
    transport: TransportKind.ipc,
  };
  const server = { run, debug: { ...run, options: { execArgv: ['--nolazy', '--inspect=6009'] } } };
  const client: LanguageClient = new LanguageClient('preamble', 'Preamble', server, {
    documentSelector: SYNCED_DOCUMENTS,
    diagnosticCollectionName: 'preamble',
    synchronize: { configurationSection: 'preamble' },
    initializationOptions: () => ({
      trusted: vscode.workspace.isTrusted,
      triggerSuggest: true,
      editorSettings: editorSettings(),
      checkAll: isWorkspaceChecked(extension),
      revisions: chosenRevisions(extension),
    }),
    errorHandler: {
      // Writes fail between a server's death and the news of it. By default, a few such failures
      // stop the client for good, where it should restart the server.
      error: () => ({ action: ErrorAction.Continue, handled: true }),
      closed: () => byDefault.closed(),
    },
    middleware: {
      didOpen: (document, next) => next(document).then(() => sendDirty(client, document)),
      handleDiagnostics: (uri, diagnostics, next) => next(uri, diagnostics.map(withRulePreview)),
      executeCommand: (command, args, next) =>
        command === COMMANDS.accept
          ? Promise.resolve(next(command, args)).then(saveEdited)
          : (peekAtTargets(client, command, args) ?? next(command, args)),
    },
  });
  const byDefault: ErrorHandler = client.createDefaultErrorHandler();
  extension.subscriptions.push(followDirty(client), followEditorSettings(client));
  return client;
}
