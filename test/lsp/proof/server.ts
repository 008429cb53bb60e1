import { PassThrough } from 'node:stream';
import { onTestFinished } from 'vitest';
import { createConnection, createMessageConnection } from 'vscode-languageserver/node';
import { URI } from 'vscode-uri';
import { nodeDisk } from '../../../server/src/host/node-disk';
import { serve } from '../../../server/src/lsp/server';
import type { Method, ParamsOf, ResultOf } from '../../../server/src/protocol';

/** A server over the real disk. `at` gives the paths of a sandbox. */
export async function startServer(
  at: (name: string) => string,
  { folders = ['.'], initializationOptions = {} } = {},
) {
  const [up, down] = [new PassThrough(), new PassThrough()];
  const machine = { home: at('~/'), env: {}, platform: process.platform, date: '2026-01-02' };
  serve(createConnection(up, down), nodeDisk, machine);
  const connection = createMessageConnection(down, up);
  connection.listen();
  onTestFinished(async () => {
    await connection.sendRequest('shutdown');
    connection.dispose();
  });
  const uriOf = (name: string) => URI.file(at(name)).toString();
  await connection.sendRequest('initialize', {
    processId: null,
    workspaceFolders: folders.map((name) => ({ name, uri: uriOf(name) })),
    capabilities: {},
    initializationOptions,
  });
  return {
    connection,
    uriOf,
    pathOf: (name: string) => URI.parse(uriOf(name)).fsPath,
    ask: <M extends Method>(method: M, params: ParamsOf<M>) =>
      connection.sendRequest<ResultOf<M>>(method, params),
    /** Opens a file, and types this text in place of its own. */
    async type(name: string, text: string) {
      const textDocument = { uri: uriOf(name), languageId: 'markdown', version: 1 };
      await connection.sendNotification('textDocument/didOpen', {
        textDocument: { ...textDocument, text: String(nodeDisk.read(at(name))) },
      });
      await connection.sendNotification('textDocument/didChange', {
        textDocument: { ...textDocument, version: 2 },
        contentChanges: [{ text }],
      });
    },
  };
}
