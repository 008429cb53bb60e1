import * as vscode from 'vscode';
import { t, withThousands, type FileView, type ProjectView } from '../../../server/src/protocol';
import { scheduled } from '../panel/schedule';
import { showFailure, type Server } from '../panel/server';
import { STAYS_OPEN } from '../questions';
import { filtersOf, passes, type Filter, type FilterChoice } from './filters';
import { iconOf } from './icons';
import { tooltipOf } from './reach-text';

const PAUSE_MS = 800;
/** Out of sight, the view has only its count to keep up to date. */
const HIDDEN_PAUSE_MS = 3000;
const FILTER = 'filesFilter';

type Node = vscode.TreeItem & { children?: Node[] };
/** Picks the text that package.json gives the view while it has no rows. */
type State = 'loading' | 'down' | 'failed' | 'filtered' | 'listed';

/** The Explorer's list of instructions, skills and prompts, each with its status. */
export function showExplorer(server: Server, stored: vscode.Memento): vscode.Disposable {
  const changes = new vscode.EventEmitter<void>();
  let roots: Node[] = [];
  let drawn = '';
  let filter = stored.get<Omit<FilterChoice, 'count'>>(FILTER);
  const view = vscode.window.createTreeView<Node>('preamble.files', {
    treeDataProvider: {
      onDidChangeTreeData: changes.event,
      getTreeItem: (node) => node,
      getChildren: (node) => node?.children ?? roots,
    },
  });

  function draw(state: State, projects: readonly ProjectView[] = []): void {
    const nodes = nodesOf(projects, filter?.id ?? 'all');
    const failures = failuresIn(projects.flatMap(({ files }) => files));
    // VS Code starts every extension's view in the Explorer collapsed, and then shows only its title.
    view.title = joined('Preamble', failures);
    view.description = filter && t('Filter: {0}', filter.label);
    // Most edits change no status, and drawing anew would close an open tooltip.
    const json = JSON.stringify([state, nodes]);
    if (json === drawn) return;
    [roots, drawn] = [nodes, json];
    // A workspace with no agent file starts no server, and gets no view.
    void vscode.commands.executeCommand('setContext', 'preamble.hasStarted', true);
    // Rows arrive a moment after the state, which must not say meanwhile that there are none.
    const shown = nodes.length > 0 ? 'loading' : state;
    void vscode.commands.executeCommand('setContext', 'preamble.filesState', shown);
    changes.fire();
  }

  const refresh = scheduled(
    async () => {
      if (!server.isRunning) return;
      const projects = await server.ask('preamble/files', {});
      if (server.isRunning) draw(filter && projects.length > 0 ? 'filtered' : 'listed', projects);
    },
    () => server.isRunning && draw('failed'),
  );

  let wasRunning = false;
  function follow(): void {
    if (!wasRunning || !server.isRunning) draw(server.isDown ? 'down' : 'loading');
    const pauseMs = view.visible ? PAUSE_MS : HIDDEN_PAUSE_MS;
    refresh(wasRunning ? pauseMs : 0);
    wasRunning = server.isRunning;
  }

  async function pickFilter(): Promise<void> {
    const files = (await server.ask('preamble/files', {})).flatMap(({ files }) => files);
    const items = filtersOf(files, t('All files'), t('Failures')).map((choice) => ({
      ...choice,
      description: withThousands(choice.count),
    }));
    const picked = await vscode.window.showQuickPick(items, {
      title: t('Filter by status'),
      ...STAYS_OPEN,
    });
    if (!picked) return;
    filter = picked.id === 'all' ? undefined : { id: picked.id, label: picked.label };
    refresh();
    await stored.update(FILTER, filter);
  }

  return vscode.Disposable.from(
    view,
    view.onDidChangeVisibility(() => refresh()),
    server.onDidChange(follow),
    vscode.commands.registerCommand('preamble.filterFiles', () => pickFilter().catch(showFailure)),
  );
}

function nodesOf(projects: readonly ProjectView[], filter: Filter): Node[] {
  const kept = projects.map((project) => ({
    ...project,
    files: project.files.filter((file) => passes(file, filter)),
  }));
  const isAlone = kept.length === 1 && (vscode.workspace.workspaceFolders?.length ?? 0) <= 1;
  if (isAlone) return kept.flatMap(groupsOf);
  return withFailuresFirst(kept).map((project) => ({
    id: project.root,
    label: project.name,
    description: failuresIn(project.files),
    iconPath: new vscode.ThemeIcon('root-folder'),
    collapsibleState: vscode.TreeItemCollapsibleState.Expanded,
    children: groupsOf(project),
  }));
}

function groupsOf({ root, files }: ProjectView): Node[] {
  const kinds = new Map(files.map(({ group }) => [group.order, group.title]));
  const groups = [...kinds]
    .sort(([a], [b]) => a - b)
    .map(([order, label]) => ({
      id: `${root}:${order}`,
      label,
      files: files.filter(({ group }) => group.order === order),
    }));
  return withFailuresFirst(groups).map(({ id, label, files }) => ({
    id,
    label,
    description: joined(withThousands(files.length), failuresIn(files)),
    collapsibleState: vscode.TreeItemCollapsibleState.Expanded,
    children: files.map((file) => fileNode(id, file)),
  }));
}

/** Those without a file are left out. */
function withFailuresFirst<T extends Pick<ProjectView, 'files'>>(groups: readonly T[]): T[] {
  const rank = ({ files }: T): number => Number(files.some(({ isFailure }) => isFailure));
  return groups.filter(({ files }) => files.length > 0).sort((a, b) => rank(b) - rank(a));
}

function failuresIn(files: readonly FileView[]): string | undefined {
  const { length } = files.filter(({ isFailure }) => isFailure);
  return length > 0 ? t('Failures: {0}', length) : undefined;
}

function joined(...texts: (string | false | undefined)[]): string {
  return texts.filter(Boolean).join(' · ');
}

function fileNode(group: string, file: FileView): Node {
  const { path, name, folder, status, summary, isAsInstalled } = file;
  const resourceUri = vscode.Uri.file(path);
  return {
    id: `${group}:${path}`,
    label: name,
    resourceUri,
    // A narrow view cuts the end off. The icon tells the status too, and nothing else the folder.
    description: joined(folder, (status !== 'loaded' || isAsInstalled) && summary),
    iconPath: iconOf(file),
    tooltip: tooltipOf(file),
    contextValue: 'file',
    accessibilityInformation: { label: `${file.label}, ${summary}` },
    command: { command: 'vscode.open', title: t('Open'), arguments: [resourceUri] },
  };
}
