import { spawn } from 'node:child_process';
import { once } from 'node:events';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { createMessageConnection, type MessageConnection } from 'vscode-languageserver/node';
import type { Bench } from './measure';

/** Lets the benchmark ask for the heap's size after a full collection. */
const REPORT_HEAP =
  'data:text/javascript,process.on("message",()=>{gc();process.send(process.memoryUsage().heapUsed)})';

/** The built server in a process of its own, driven as an editor drives it. */
export class Client {
  readonly connection: MessageConnection;
  private readonly server;
  private readonly waiting = new Map<string, () => void>();
  private version = 0;

  constructor(
    { env }: Bench,
    private readonly root: string,
  ) {
    const args = [
      '--expose-gc',
      '--import',
      REPORT_HEAP,
      path.resolve('dist/server.js'),
      '--stdio',
    ];
    this.server = spawn(process.execPath, args, { env, stdio: ['pipe', 'pipe', 'inherit', 'ipc'] });
    const { stdout, stdin } = this.server;
    if (!stdout || !stdin) throw new Error('The server has no pipes.');
    this.connection = createMessageConnection(stdout, stdin);
    this.connection.onNotification(
      'textDocument/publishDiagnostics',
      ({ uri, version }: { uri: string; version?: number }) => {
        for (const key of [uri, `${uri} ${version}`]) this.waiting.get(key)?.();
      },
    );
    this.connection.listen();
  }

  async start(): Promise<void> {
    const workspaceFolders = [{ uri: this.uriOf('.'), name: 'bench' }];
    const params = { processId: process.pid, rootUri: null, capabilities: {}, workspaceFolders };
    await this.connection.sendRequest('initialize', params);
    await this.connection.sendNotification('initialized', {});
  }

  /** Resolves when the file's first diagnostics arrive. */
  open(file: string, text: string): Promise<void> {
    const textDocument = { ...this.next(file), languageId: 'markdown', text };
    void this.connection.sendNotification('textDocument/didOpen', { textDocument });
    return this.diagnosed(textDocument);
  }

  /** Types over one character, and resolves when the diagnostics of that version arrive. */
  type(file: string, line: number, character: number, text: string): Promise<void> {
    const textDocument = this.next(file);
    const range = { start: { line, character }, end: { line, character: character + 1 } };
    const contentChanges = [{ range, text }];
    void this.connection.sendNotification('textDocument/didChange', {
      textDocument,
      contentChanges,
    });
    return this.diagnosed(textDocument);
  }

  /** Resolves when the file next gets diagnostics. */
  changed(file: string): Promise<void> {
    return new Promise((resolve) => this.waiting.set(this.uriOf(file), resolve));
  }

  async heapMegabytes(): Promise<number> {
    this.server.send('heap');
    const [bytes] = (await once(this.server, 'message')) as [number];
    return bytes / 2 ** 20;
  }

  stop(): void {
    this.connection.dispose();
    this.server.kill();
  }

  private uriOf(file: string): string {
    return pathToFileURL(path.join(this.root, file)).href;
  }

  private next(file: string): { uri: string; version: number } {
    return { uri: this.uriOf(file), version: ++this.version };
  }

  private async diagnosed({ uri, version }: { uri: string; version: number }): Promise<void> {
    await new Promise<void>((resolve) => this.waiting.set(`${uri} ${version}`, resolve));
    this.waiting.delete(`${uri} ${version}`);
  }
}
