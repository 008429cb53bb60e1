import * as vscode from 'vscode';
import type { FileView, ProjectView } from '../../../server/src/protocol';
import { scheduled } from '../panel/schedule';
import type { Server } from '../panel/server';
import { iconOf } from './icons';
import { tooltipOf } from './reach-text';

const PAUSE_MS = 800;

type Node = vscode.TreeItem & { children?: Node[] };

/** The Explorer's list of instructions, skills and prompts, each with its status. */
export function showExplorer(server: Server): vscode.Disposable {
  const changes = new vscode.EventEmitter<void>();
  let roots: Node[] = [];
  let drawn = '';
  const view = vscode.window.createTreeView<Node>('preamble.files', {
    treeDataProvider: {
      onDidChangeTreeData: changes.event,
      getTreeItem: (node) => node,
      getChildren: (node) => node?.children ?? roots,
    },
  });
  const refresh = scheduled(
    async () => {
      if (!server.isRunning) return;
      // A workspace with no agent file starts no server, and gets no view.
      if (!drawn) await vscode.commands.executeCommand('setContext', 'preamble.hasStarted', true);
      if (!view.visible) return;
      const projects = await server.ask('preamble/files', {});
      const nodes = nodesOf(projects);
      // Most edits change no status, and drawing anew would close an open tooltip.
      const json = JSON.stringify(nodes);
      if (json === drawn) return;
      [roots, drawn] = [nodes, json];
      changes.fire();
    },
    (error) => server.log(error),
  );
  return vscode.Disposable.from(
    view,
    view.onDidChangeVisibility(() => refresh()),
    server.onDidChange(() => refresh(drawn ? PAUSE_MS : 0)),
  );
}

function nodesOf(projects: readonly ProjectView[]): Node[] {
  if (projects.length === 1) return projects.flatMap(groupsOf);
  return projects.map((project) => ({
    id: project.root,
    label: project.name,
    iconPath: new vscode.ThemeIcon('root-folder'),
    collapsibleState: vscode.TreeItemCollapsibleState.Expanded,
    children: groupsOf(project),
  }));
}

function groupsOf({ root, files }: ProjectView): Node[] {
  const titles: Record<FileView['kind'], string> = {
    instructions: vscode.l10n.t('Instructions'),
    skill: vscode.l10n.t('Skills'),
    prompt: vscode.l10n.t('Prompts'),
  };
  return Object.entries(titles).flatMap(([kind, label]) => {
    const children = files.filter((file) => file.kind === kind).map(fileNode);
    const collapsibleState = vscode.TreeItemCollapsibleState.Expanded;
    const description = String(children.length);
    return children.length > 0
      ? [{ id: `${root}:${kind}`, label, description, collapsibleState, children }]
      : [];
  });
}

function fileNode(file: FileView): Node {
  const { path, name, folder, status, summary } = file;
  const resourceUri = vscode.Uri.file(path);
  return {
    id: path,
    label: name,
    resourceUri,
    description: [status !== 'loaded' && summary, folder].filter(Boolean).join(' · '),
    iconPath: iconOf(status),
    tooltip: tooltipOf(file),
    contextValue: 'file',
    accessibilityInformation: { label: `${file.label}, ${summary}` },
    command: { command: 'vscode.open', title: vscode.l10n.t('Open'), arguments: [resourceUri] },
  };
}
