import { TextDocuments, type Connection, type InitializeParams } from 'vscode-languageserver';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { version } from '../../../package.json';
import { Workspace } from '../engine';
import type { Disk } from '../files/disk';
import { useLocale } from '../host/locale';
import type { Machine } from '../model/session';
import { ServerContext } from './context';
import { DiskChanges } from './disk-changes';
import { FEATURES } from './features';
import { pathsOfFolders } from './sync';

/** Opening a note in the home folder must not read and watch all that lies below it. */
const WALK_LIMIT = 1000;

export function serve(connection: Connection, disk: Disk, machine: Machine): void {
  const documents = new TextDocuments(TextDocument);
  documents.listen(connection);
  connection.onInitialize((client) => {
    useLocale(client.locale);
    const trusted = client.initializationOptions?.trusted !== false;
    const changes = new DiskChanges(disk);
    const { files } = changes.watcher;
    const workspace = new Workspace(files, {
      machine,
      folders: foldersOf(client),
      trusted,
      walkLimit: WALK_LIMIT,
      editorSettings: client.initializationOptions?.editorSettings,
    });
    const context = new ServerContext(connection, client, documents, workspace);
    changes.connect(context);
    for (const feature of FEATURES) feature(context);
    return { capabilities: context.capabilities, serverInfo: { name: 'preamble', version } };
  });
  connection.listen();
}

function foldersOf({ workspaceFolders, rootUri }: InitializeParams): string[] {
  return pathsOfFolders(workspaceFolders ?? (rootUri ? [{ uri: rootUri }] : []));
}
