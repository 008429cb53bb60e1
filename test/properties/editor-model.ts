import fs from 'node:fs';
import { URI } from 'vscode-uri';
import { nodeDisk } from '../../server/src/host/node-disk';
import type { Machine } from '../../server/src/model/session';
import { COMMANDS, DIRTY, type ChosenRevisions } from '../../server/src/protocol';
import { startServer } from '../lsp/session';

export interface Habits {
  readonly run: 'onType' | 'onSave';
  /** VS Code says which tabs are dirty. A plain client has only the standard protocol. */
  readonly tellsDirty: boolean;
}

interface Tab {
  text: string;
  version: number;
  isDirty: boolean;
}

const onDisk = (path: string) => (fs.existsSync(path) ? fs.readFileSync(path, 'utf8') : undefined);

/** What an editor does with its tabs, told to a real server that watches the real disk. */
export class Editor {
  readonly tabs = new Map<string, Tab>();
  server!: Awaited<ReturnType<typeof startServer>>;
  hasCheckedAll = false;
  private revisions: ChosenRevisions = {};

  constructor(
    private readonly root: string,
    private readonly machine: Machine,
    readonly habits: Habits,
  ) {}

  async start() {
    this.server = await startServer(nodeDisk, this.machine, {
      rootUri: URI.file(this.root).toString(),
      initializationOptions: { checkAll: this.hasCheckedAll, revisions: this.revisions },
    });
    this.server.connection.onNotification('preamble/revisionsChosen', (chosen: ChosenRevisions) => {
      this.revisions = chosen;
    });
    const settings = { preamble: { run: this.habits.run } };
    await this.server.connection.sendNotification('workspace/didChangeConfiguration', { settings });
    for (const path of this.tabs.keys()) await this.sendOpen(path);
  }

  async restart() {
    await this.reloadCleanTabs();
    await this.server.stop();
    // A plain client cannot say that the tab of a missing file was edited before.
    for (const [path, tab] of this.tabs)
      tab.isDirty &&= this.habits.tellsDirty || fs.existsSync(path);
    await this.start();
  }

  async checkAll() {
    this.hasCheckedAll = true;
    await this.server.connection.sendRequest('workspace/executeCommand', {
      command: COMMANDS.checkAll,
    });
  }

  async open(path: string) {
    if (this.tabs.has(path)) return;
    this.tabs.set(path, { text: onDisk(path) ?? '', version: 1, isDirty: false });
    await this.sendOpen(path);
  }

  async type(path: string, text: string) {
    await this.open(path);
    await this.setText(path, text);
    await this.setDirty(path, true);
  }

  /** `write` puts the text on disk. */
  async save(path: string, write: (path: string, text: string) => void) {
    write(path, this.tabs.get(path)!.text);
    await this.setDirty(path, false);
    await this.notify('didSave', path);
  }

  /** With no file to go back to, the text stays and only the flag changes. */
  async revert(path: string) {
    const saved = onDisk(path);
    if (saved !== undefined) await this.setText(path, saved);
    if (saved !== undefined || this.habits.tellsDirty) await this.setDirty(path, false);
  }

  async close(path: string) {
    this.tabs.delete(path);
    await this.notify('didClose', path);
  }

  async reloadCleanTabs() {
    for (const [path, { isDirty }] of this.tabs) if (!isDirty) await this.revert(path);
  }

  private async sendOpen(path: string) {
    const { text, version } = this.tabs.get(path)!;
    await this.notify('didOpen', path, { languageId: 'markdown', version, text });
    await this.sendDirty(path);
  }

  private async setText(path: string, text: string) {
    const tab = this.tabs.get(path)!;
    if (tab.text === text) return;
    tab.text = text;
    await this.notify(
      'didChange',
      path,
      { version: ++tab.version },
      { contentChanges: [{ text }] },
    );
  }

  private async setDirty(path: string, isDirty: boolean) {
    const tab = this.tabs.get(path)!;
    if (tab.isDirty === isDirty) return;
    tab.isDirty = isDirty;
    await this.sendDirty(path);
  }

  private async sendDirty(path: string) {
    const params = { uri: URI.file(path).toString(), isDirty: this.tabs.get(path)!.isDirty };
    if (this.habits.tellsDirty) await this.server.connection.sendNotification(DIRTY, params);
  }

  private notify(method: string, path: string, document = {}, rest = {}) {
    const textDocument = { uri: URI.file(path).toString(), ...document };
    return this.server.connection.sendNotification(`textDocument/${method}`, {
      textDocument,
      ...rest,
    });
  }
}
