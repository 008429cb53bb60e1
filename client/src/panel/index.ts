import * as vscode from 'vscode';
import type { ClientContext } from '../context';
import { dimUnsentText } from '../views/dimming';
import { showExplorer } from '../views/explorer';
import { showInstructionsHere } from '../views/here';
import { showReach } from '../views/status-bar';
import { Choices } from './choices';
import { compare, servePrompts } from './compare';
import { pathOf, subjectOf } from './editors';
import { askAndExport } from './export';
import { Panel } from './panel';
import { showFailure } from './server';

const VIEW_TYPE = 'preamble.preview';

/** The prompt preview, and the views of the same assembly elsewhere in the editor. */
export function preview({ extension, server }: ClientContext): void {
  const choices = new Choices(extension.workspaceState, (params) =>
    server.ask('preamble/setup', params),
  );
  const setupChanges = new vscode.EventEmitter<void>();
  let panel: Panel | undefined;

  function adopt(view: vscode.WebviewPanel): Panel {
    panel?.view.dispose();
    const adopted = new Panel(view, server, choices, extension.extensionUri);
    adopted.onDidChangeSetup(() => setupChanges.fire());
    view.onDidDispose(() => {
      panel = undefined;
      choices.isPinned = false;
      void vscode.commands.executeCommand('setContext', 'preamble.hasPreview', false);
      setupChanges.fire();
    });
    void vscode.commands.executeCommand('setContext', 'preamble.hasPreview', true);
    return (panel = adopted);
  }

  /** Menus pass a URI, and the Explorer view passes its item. */
  async function open(
    target?: vscode.Uri | { resourceUri?: vscode.Uri },
    tab?: string,
  ): Promise<void> {
    const uri = target instanceof vscode.Uri ? target : target?.resourceUri;
    const file = uri?.scheme === 'file' ? uri.fsPath : pathOf(vscode.window.activeTextEditor);
    const hasFolder = !!vscode.workspace.workspaceFolders?.length;
    const path = file ?? (hasFolder ? await subjectOf() : undefined);
    // The user has declined to pick one of several folders.
    if (hasFolder && path === undefined) return;
    panel?.view.reveal(undefined, true);
    (panel ?? adopt(createView())).show(path, tab);
  }

  const { registerCommand } = vscode.commands;
  extension.subscriptions.push(
    registerCommand('preamble.openPreview', (target, tab: unknown) =>
      open(target, typeof tab === 'string' ? tab : undefined),
    ),
    registerCommand('preamble.showMatrix', () => open(undefined, 'matrix')),
    registerCommand('preamble.shownPath', () => panel && choices.setup?.path),
    registerCommand('preamble.togglePin', () => panel?.togglePin()),
    registerCommand(
      'preamble.compare',
      () => panel?.header && compare(choices, panel.header).catch(showFailure),
    ),
    registerCommand(
      'preamble.export',
      () =>
        choices.setup &&
        askAndExport(server, choices, () => panel?.showExportFields()).catch(showFailure),
    ),
    vscode.window.registerWebviewPanelSerializer(VIEW_TYPE, {
      deserializeWebviewPanel: async (view) => void adopt(view),
    }),
    servePrompts(server),
    dimUnsentText(server, () => panel && choices.setup, setupChanges.event),
    showInstructionsHere(server, (path) => {
      panel?.view.reveal(undefined, true);
      (panel ?? adopt(createView())).showAfterReading(path);
    }),
    showReach(server),
    showExplorer(server, extension.workspaceState),
  );
}

function createView(): vscode.WebviewPanel {
  return vscode.window.createWebviewPanel(
    VIEW_TYPE,
    vscode.l10n.t('Prompt Preview'),
    { viewColumn: vscode.ViewColumn.Beside, preserveFocus: true },
    { retainContextWhenHidden: true },
  );
}
