import { DidChangeWatchedFilesNotification } from 'vscode-languageserver';
import { treesToWatch } from '../engine';
import type { Disk } from '../files/disk';
import * as paths from '../files/paths';
import { Watcher } from '../host/watcher';
import { t } from '../i18n';
import { pathOf, type ServerContext } from './context';

/**
 * Follows the disk. An editor that watches its folders anyway is asked to pass on what it sees.
 * The server watches all else itself: the harnesses' homes, and whatever links lead to.
 */
export class DiskChanges {
  readonly watcher: Watcher;
  private context?: ServerContext;
  private watchedByClient: readonly string[] = [];

  constructor(disk: Disk) {
    this.watcher = new Watcher(disk, {
      onChange: (changed) => this.context?.announce({ kind: 'disk', paths: changed }),
      onExhausted: () =>
        this.context?.connection.window.showWarningMessage(
          t('The system can watch no more folders, so some changes will be missed.'),
        ),
      isWatchedElsewhere: (folder) =>
        this.watchedByClient.some((open) => paths.isWithin(open, folder)),
      trees: () => (this.context ? treesToWatch(this.context.workspace.settings) : []),
    });
  }

  connect(context: ServerContext): void {
    this.context = context;
    const { connection, client } = context;
    connection.onShutdown(() => this.watcher.close());
    connection.onDidChangeWatchedFiles(({ changes }) => {
      for (const path of changes.flatMap(({ uri }) => pathOf(uri) ?? [])) this.watcher.report(path);
    });
    if (!client.capabilities.workspace?.didChangeWatchedFiles?.dynamicRegistration) return;

    context.onInitialized(() =>
      connection.client.register(DidChangeWatchedFilesNotification.type, {
        watchers: [{ globPattern: '**/*' }],
      }),
    );
    // On Linux, an editor's watcher misses folders that are made in one go, as by `mkdir -p`.
    if (context.workspace.settings.machine.platform === 'linux') return;
    this.watchedByClient = context.workspace.settings.folders;
    context.onDidChange(({ kind }) => {
      if (kind !== 'settings') return;
      const { folders } = context.workspace.settings;
      const closed = this.watchedByClient.filter((folder) => !folders.includes(folder));
      this.watchedByClient = folders;
      // Reading them again puts them under the server's own watch.
      context.files.changed(closed);
    });
  }
}
