import * as vscode from 'vscode';
import type { FileView, ReachView } from '../../../server/src/protocol';
import { openPlace, pathOf, plain } from '../panel/editors';
import { scheduled } from '../panel/schedule';
import type { Server } from '../panel/server';
import { iconOf } from './icons';
import { tooltipOf } from './reach-text';

const PAUSE_MS = 500;

type Item = vscode.QuickPickItem & { reach?: ReachView };

/** "Does this file reach the model?" for the active file, with each harness's answer a click away. */
export function showReach(server: Server): vscode.Disposable {
  const item = vscode.window.createStatusBarItem('reach', vscode.StatusBarAlignment.Right, 101);
  item.name = vscode.l10n.t('Preamble: Reach of the Active File');
  item.command = 'preamble.why';
  const refresh = scheduled(
    async () => {
      const file = server.isRunning ? await whyActive(server) : null;
      await vscode.commands.executeCommand('setContext', 'preamble.isAgentFile', !!file);
      if (!file) return item.hide();
      item.text = `$(${iconOf(file.status).id}) ${vscode.l10n.t('Prompt: {0}', file.summary)}`;
      item.tooltip = tooltipOf(file);
      item.show();
    },
    (error) => server.log(error),
  );
  return vscode.Disposable.from(
    item,
    server.onDidChange(() => refresh(PAUSE_MS)),
    vscode.window.onDidChangeActiveTextEditor(() => refresh()),
    vscode.commands.registerCommand('preamble.why', async () =>
      explain(await whyActive(server, true)),
    ),
  );
}

async function whyActive(server: Server, asksAll = false): Promise<FileView | null> {
  const path = pathOf(vscode.window.activeTextEditor);
  return path === undefined ? null : server.ask('preamble/why', { path, asksAll });
}

async function explain(file: FileView | null): Promise<void> {
  if (!file) {
    const message = vscode.l10n.t(
      'No harness reads the active file. Open an instruction file, a skill or a prompt file.',
    );
    return void vscode.window.showInformationMessage(message);
  }
  const group = (label: string, items: Item[]): Item[] =>
    items.length > 0 ? [{ label, kind: vscode.QuickPickItemKind.Separator }, ...items] : [];
  const itemsOf = (applies: boolean): Item[] =>
    file.reach.filter((reach) => reach.applies === applies).map(itemOf);
  const picked = await vscode.window.showQuickPick(
    [
      ...group(vscode.l10n.t('In this project'), itemsOf(true)),
      ...group(vscode.l10n.t('Other harnesses'), itemsOf(false)),
      ...group('', [
        { label: vscode.l10n.t('Show every file'), iconPath: new vscode.ThemeIcon('table') },
      ]),
    ],
    {
      title: vscode.l10n.t('Does {0} reach the model?', file.label),
      placeHolder: vscode.l10n.t('Pick a harness to open the cause'),
    },
  );
  if (picked?.reach) await openPlace(picked.reach.cause.place);
  else if (picked) await vscode.commands.executeCommand('preamble.showMatrix');
}

function itemOf(reach: ReachView): Item {
  const { title, status, statusLabel, reason, bytes, sentBytes, responsible } = reach;
  const [sent, all] = [sentBytes, bytes].map((size) => size.toLocaleString('en'));
  const size = vscode.l10n.t('{0} of {1} bytes sent', `${sent}`, `${all}`);
  return {
    reach,
    label: title,
    iconPath: iconOf(status),
    description: plain([statusLabel, size, responsible?.label].filter(Boolean).join(' · ')),
    detail: plain(reason),
  };
}
