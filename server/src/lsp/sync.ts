import { TextDocumentSyncKind, type WorkspaceFolder } from 'vscode-languageserver';
import { DIRTY, EDITOR_SETTINGS, type DirtyParams } from '../protocol';
import { pathOf, type ServerContext } from './context';

export function pathsOfFolders(folders: readonly Pick<WorkspaceFolder, 'uri'>[]): string[] {
  return folders.flatMap(({ uri }) => pathOf(uri) ?? []);
}

/** Keeps `files` in step with the editor's buffers, and the workspace with its folders. */
export function sync(context: ServerContext): void {
  const { capabilities, connection, documents, files, openUris, tabs } = context;
  capabilities.textDocumentSync = {
    openClose: true,
    change: TextDocumentSyncKind.Incremental,
    save: true,
  };

  documents.onDidChangeContent(({ document }) => {
    const path = pathOf(document.uri);
    if (path === undefined) return;
    const kind = openUris.has(files.key(path)) ? 'edit' : 'open';
    openUris.set(files.key(path), document.uri);
    tabs.setText(path, document.getText());
    context.announce({ kind, paths: [path] });
  });
  documents.onDidSave(({ document }) => {
    const path = pathOf(document.uri);
    if (path === undefined) return;
    files.changed(path);
    tabs.setDirty(path, false);
    context.announce({ kind: 'save', paths: [path] });
  });
  documents.onDidClose(({ document }) => {
    const path = pathOf(document.uri);
    if (path === undefined) return;
    openUris.delete(files.key(path));
    tabs.close(path);
    context.announce({ kind: 'close', paths: [path] });
  });
  connection.onNotification(DIRTY, ({ uri, isDirty }: DirtyParams) => {
    const path = pathOf(uri);
    if (path === undefined) return;
    const before = tabs.unsavedPaths().length;
    tabs.setDirty(path, isDirty);
    if (tabs.unsavedPaths().length !== before) context.announce({ kind: 'edit', paths: [path] });
  });
  connection.onNotification(EDITOR_SETTINGS, (editorSettings: Record<string, unknown>) =>
    context.configure({ editorSettings }),
  );
  context.onDidChange(({ kind }) => kind === 'disk' && tabs.followDisk());

  if (!context.client.capabilities.workspace?.workspaceFolders) return;
  capabilities.workspace = {
    ...capabilities.workspace,
    workspaceFolders: { supported: true, changeNotifications: true },
  };
  context.onInitialized(() =>
    connection.workspace.onDidChangeWorkspaceFolders(({ added, removed }) => {
      const gone = pathsOfFolders(removed);
      const kept = context.workspace.settings.folders.filter((folder) => !gone.includes(folder));
      context.configure({ folders: [...kept, ...pathsOfFolders(added)] });
    }),
  );
}
