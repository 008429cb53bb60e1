import * as vscode from 'vscode';
import type { Method, Outcome, ParamsOf, ResultOf } from '../../../server/src/protocol';
import type { ClientContext } from '../context';
import { pathOf } from '../panel/editors';

const SETTING = 'preamble.readLogs';
const LAST_REF = 'preamble.lastRef';

/** The commands that check a change: against the harness's last log, and against a git revision. */
export function proof({ extension, client }: ClientContext): void {
  const ask = <M extends Method>(method: M, params: ParamsOf<M>): Promise<ResultOf<M>> =>
    client.sendRequest(method, params);
  const openTab = (path: string, tab: string): Thenable<void> =>
    vscode.commands.executeCommand('preamble.openPreview', vscode.Uri.file(path), tab);

  /** A lens passes its file's URI as text. */
  async function verifyLastRun(target?: vscode.Uri | string): Promise<Outcome | null> {
    const path = subjectOf(target);
    if (path === undefined) return null;
    const reading = ask('preamble/readLogs', { path });
    await openTab(path, 'run');
    const title = vscode.l10n.t('Reading the session logs…');
    return vscode.window.withProgress(
      { location: vscode.ProgressLocation.Window, title },
      () => reading,
    );
  }

  async function diffSinceRevision(given?: unknown): Promise<Outcome | null> {
    const path = subjectOf();
    if (path === undefined) return null;
    const ref =
      typeof given === 'string'
        ? given
        : await vscode.window.showInputBox({
            title: vscode.l10n.t("Show what has changed in the model's input"),
            prompt: vscode.l10n.t('Since which branch, tag or commit?'),
            value: extension.workspaceState.get(LAST_REF, 'HEAD'),
          });
    if (!ref?.trim()) return null;
    const outcome = await ask('preamble/diff', { path, ref: ref.trim() });
    if (!outcome.problem) await extension.workspaceState.update(LAST_REF, outcome.ref);
    await openTab(path, 'diff');
    return outcome;
  }

  /** With the setting on, whenever the user comes to a skill: a run may have ended meanwhile. */
  function keepLensFresh(): void {
    const path = pathOf(vscode.window.activeTextEditor);
    const isOn = vscode.workspace.getConfiguration().get(SETTING, false);
    if (!isOn || !path || !/skill.*\.md$/i.test(path)) return;
    ask('preamble/readLogs', { path }).catch((error) =>
      client.outputChannel.appendLine(String(error)),
    );
  }

  extension.subscriptions.push(
    vscode.commands.registerCommand('preamble.verifyLastRun', verifyLastRun),
    vscode.commands.registerCommand('preamble.diff', diffSinceRevision),
    vscode.window.onDidChangeActiveTextEditor(keepLensFresh),
    vscode.window.onDidChangeWindowState(({ focused }) => focused && keepLensFresh()),
    client.onDidChangeState(() => client.isRunning() && keepLensFresh()),
    vscode.workspace.onDidChangeConfiguration(async (event) => {
      if (!event.affectsConfiguration(SETTING) || !client.isRunning()) return;
      await ask('preamble/forgetLogs', {});
      keepLensFresh();
    }),
  );
}

/** The file or folder whose project is meant. */
function subjectOf(target?: vscode.Uri | string): string | undefined {
  const uri = typeof target === 'string' ? vscode.Uri.parse(target) : target;
  const path =
    uri?.fsPath ??
    pathOf(vscode.window.activeTextEditor) ??
    vscode.window.visibleTextEditors.map(pathOf).find(Boolean) ??
    vscode.workspace.workspaceFolders?.[0]?.uri.fsPath;
  if (!path) void vscode.window.showInformationMessage(vscode.l10n.t('Open a project first.'));
  return path;
}
