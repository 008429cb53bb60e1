import * as vscode from 'vscode';
import { plainText, t, type FileView, type ReachView } from '../../../server/src/protocol';
import { openPlace, pathOf, plain } from '../panel/editors';
import { scheduled } from '../panel/schedule';
import { showFailure, type Server } from '../panel/server';
import { iconOf } from './icons';
import { tooltipOf } from './reach-text';

const PAUSE_MS = 500;

type Item = vscode.QuickPickItem & { reach?: ReachView };

/** "Does this file reach the model?" for the active file, with each harness's answer a click away. */
export function showReach(server: Server): vscode.Disposable {
  const item = vscode.window.createStatusBarItem('reach', vscode.StatusBarAlignment.Right, 101);
  item.name = t('Preamble: Reach of the Active File');
  const show = (icon: string, summary: string, tooltip: string, command: string): void => {
    Object.assign(item, {
      text: `$(${icon}) ${t('Prompt: {0}', summary)}`,
      tooltip,
      command,
    });
    item.show();
  };
  const showUnknown = (reason: string): void => {
    const tooltip = server.isDown ? `${reason}\n${t('Click to restart it.')}` : reason;
    const command = server.isDown ? 'preamble.restart' : 'preamble.showOutput';
    show('debug-disconnect', t('unknown'), tooltip, command);
  };
  const subject = followSubject();
  const refresh = scheduled(
    async () => {
      if (server.outage) return showUnknown(server.outage);
      const file = server.isRunning ? await why(server, subject()) : null;
      await vscode.commands.executeCommand('setContext', 'preamble.isAgentFile', !!file);
      if (!file) return item.hide();
      const summary = file.unchecked ? `${file.summary} · ${t('not fully checked')}` : file.summary;
      show(iconOf(file).id, summary, tooltipOf(file), 'preamble.why');
    },
    (error) => showUnknown((error as Error).message),
  );
  return vscode.Disposable.from(
    item,
    server.onDidChange(() => refresh(server.isRunning ? PAUSE_MS : 0)),
    vscode.window.onDidChangeActiveTextEditor(() => refresh()),
    vscode.window.tabGroups.onDidChangeTabGroups(() => refresh()),
    vscode.window.tabGroups.onDidChangeTabs(() => refresh(PAUSE_MS)),
    vscode.commands.registerCommand('preamble.why', () =>
      explain(server, subject()).catch(showFailure),
    ),
  );
}

/** The active file. While the panel has the focus there is none, so it is the one before. */
function followSubject(): () => string | undefined {
  let last: vscode.TextEditor | undefined;
  return () => {
    const { activeTextEditor, visibleTextEditors, tabGroups } = vscode.window;
    if (activeTextEditor) return pathOf((last = activeTextEditor));
    const input = tabGroups.activeTabGroup.activeTab?.input;
    const isInPanel =
      input instanceof vscode.TabInputWebview && input.viewType.includes('preamble.');
    if (!isInPanel) return undefined;
    return pathOf(last && !last.document.isClosed ? last : visibleTextEditors[0]);
  };
}

async function why(server: Server, path?: string, asksAll = false): Promise<FileView | null> {
  return path === undefined ? null : server.ask('preamble/why', { path, asksAll });
}

async function explain(server: Server, path?: string, asksAll = false): Promise<void> {
  const file = await why(server, path, asksAll);
  if (!file) {
    const message = t(
      'No harness reads the active file. Open an instruction file, a skill or a prompt file.',
    );
    return void vscode.window.showInformationMessage(message);
  }
  const group = (label: string, items: Item[]): Item[] =>
    items.length > 0 ? [{ label, kind: vscode.QuickPickItemKind.Separator }, ...items] : [];
  const itemsOf = (applies: boolean): Item[] =>
    file.reach.filter((reach) => reach.applies === applies).map(itemOf);
  const others: Item = {
    label: t('Show the other harnesses'),
    iconPath: new vscode.ThemeIcon('unfold'),
  };
  const picked = await vscode.window.showQuickPick<Item>(
    [
      ...group(t('In this project'), itemsOf(true)),
      ...group(t('Other harnesses'), itemsOf(false)),
      ...group('', [
        ...(asksAll ? [] : [others]),
        { label: t('Show every file'), iconPath: new vscode.ThemeIcon('table') },
      ]),
    ],
    {
      title: t('Does {0} reach the model?', file.label),
      placeHolder: file.unchecked
        ? plainText(file.unchecked)
        : t('Pick a harness to open the cause'),
    },
  );
  if (picked?.reach) await openPlace(picked.reach.cause.place);
  else if (picked === others) await explain(server, path, true);
  else if (picked) await vscode.commands.executeCommand('preamble.showMatrix');
}

function itemOf(reach: ReachView): Item {
  const { title, statusLabel, reason, bytes, sentBytes, responsible } = reach;
  const size = t('{0} of {1} bytes sent', sentBytes, bytes);
  return {
    reach,
    label: title,
    iconPath: iconOf(reach),
    description: plain([statusLabel, size, responsible?.label].filter(Boolean).join(' · ')),
    detail: plain(plainText(reason)),
  };
}
