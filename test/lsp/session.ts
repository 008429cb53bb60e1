import { PassThrough } from 'node:stream';
import { expect, onTestFinished } from 'vitest';
import {
  createConnection,
  createMessageConnection,
  PublishDiagnosticsNotification,
  type ClientCapabilities,
  type InitializeParams,
  type InitializeResult,
  type Position,
  type PublishDiagnosticsParams,
} from 'vscode-languageserver/node';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { URI } from 'vscode-uri';
import type { Disk } from '../../server/src/files/disk';
import { serve } from '../../server/src/lsp/server';
import type { Machine } from '../../server/src/model/session';
import type { MemoryEntry } from '../support/memory-disk';
import { at, memoryWorkspace, ROOT } from '../support/workspace';

export const uriOf = (path: string) => URI.file(at(path)).toString();

export const CAPABILITIES: ClientCapabilities = {
  textDocument: {
    definition: { linkSupport: true },
    codeAction: { codeActionLiteralSupport: { codeActionKind: { valueSet: ['quickfix'] } } },
    completion: { completionItem: { documentationFormat: ['markdown'] } },
  },
  window: { showDocument: { support: true } },
  workspace: {
    workspaceEdit: { documentChanges: true, resourceOperations: ['create', 'rename', 'delete'] },
  },
};

/** A real language server, and a client's connection to it. */
export async function startServer(disk: Disk, machine: Machine, params: Partial<InitializeParams>) {
  const [up, down] = [new PassThrough(), new PassThrough()];
  serve(createConnection(up, down), disk, machine);
  const connection = createMessageConnection(down, up);
  /** Everything that was published, oldest first. */
  const published: PublishDiagnosticsParams[] = [];
  connection.onNotification(
    PublishDiagnosticsNotification.type,
    (each) => void published.push(each),
  );
  connection.listen();
  const { capabilities } = await connection.sendRequest<InitializeResult>('initialize', {
    processId: null,
    capabilities: CAPABILITIES,
    ...params,
  });
  await connection.sendNotification('initialized', {});
  async function stop() {
    await connection.sendRequest('shutdown');
    connection.dispose();
  }
  return { connection, capabilities, published, stop };
}

/** A real language server over a workspace in memory, and a client that talks to it. */
export async function startSession(
  entries: Record<string, MemoryEntry>,
  params: Partial<InitializeParams> = {},
) {
  const { disk, workspace } = memoryWorkspace(entries);
  const { connection, capabilities, published, stop } = await startServer(
    disk,
    workspace.settings.machine,
    { rootUri: uriOf(ROOT), ...params },
  );
  onTestFinished(stop);
  const diagnosticsOf = (path: string) =>
    published.findLast(({ uri }) => uri === uriOf(path))?.diagnostics ?? [];

  const buffers = new Map<string, TextDocument>();
  const textOf = (path: string) =>
    buffers.get(path)?.getText() ?? String(disk.get(at(path))).replace(/^\ufeff/, '');
  const notify = (method: string, path: string, rest: object = {}, document: object = {}) =>
    connection.sendNotification(`textDocument/${method}`, {
      textDocument: { uri: uriOf(path), ...document },
      ...rest,
    });
  return {
    connection,
    capabilities,
    disk,
    textOf,
    published,
    diagnosticsOf,
    /** Waits until the file shows just these rules. */
    expectRules: (path: string, rules: string[]) =>
      expect
        .poll(() => diagnosticsOf(path).map(({ code }) => code), { timeout: 60_000, interval: 5 })
        .toEqual(rules),
    open(path: string, text = textOf(path)) {
      buffers.set(path, TextDocument.create(uriOf(path), 'markdown', 1, text));
      return notify('didOpen', path, {}, { languageId: 'markdown', version: 1, text });
    },
    type(path: string, text: string) {
      const buffer = buffers.get(path)!;
      const { version } = TextDocument.update(buffer, [{ text }], buffer.version + 1);
      return notify('didChange', path, { contentChanges: [{ text }] }, { version });
    },
    save(path: string) {
      disk.write(at(path), textOf(path));
      return notify('didSave', path);
    },
    close(path: string) {
      buffers.delete(path);
      return notify('didClose', path);
    },
    /** Writes or deletes a file as another program would, and reports it as an editor would. */
    changeOnDisk(path: string, entry: MemoryEntry | undefined) {
      if (entry === undefined) disk.remove(at(path));
      else disk.write(at(path), entry);
      const changes = [{ uri: uriOf(path), type: entry === undefined ? 3 : 2 }];
      return connection.sendNotification('workspace/didChangeWatchedFiles', { changes });
    },
    runOnSave() {
      const settings = { preamble: { run: 'onSave' } };
      return connection.sendNotification('workspace/didChangeConfiguration', { settings });
    },
    /** Where `needle` starts in the file. */
    positionOf(path: string, needle: string): Position {
      const text = textOf(path);
      if (!text.includes(needle)) throw new Error(`${path} does not hold ${needle}`);
      return TextDocument.create('', '', 0, text).positionAt(text.indexOf(needle));
    },
    /** Sends `textDocument/METHOD` about a file. */
    ask<Result>(method: string, path: string, rest: object = {}) {
      const textDocument = { uri: uriOf(path) };
      return connection.sendRequest<Result>(`textDocument/${method}`, { textDocument, ...rest });
    },
  };
}
