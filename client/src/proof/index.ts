import * as vscode from 'vscode';
import type { Outcome } from '../../../server/src/protocol';
import type { ClientContext } from '../context';
import { pathOf, subjectOf } from '../panel/editors';
import { ask, showFailure } from '../panel/server';
import { STAYS_OPEN } from '../questions';
import { keepRevisions } from './revisions';

const SETTING = 'preamble.readLogs';
/** From a release that kept one revision for all projects. */
const LAST_REF = 'preamble.lastRef';

/** The commands that check a change: against the harness's last log, and against a git revision. */
export function proof(context: ClientContext): void {
  const { extension, client } = context;
  const openTab = (path: string, tab: string): Thenable<void> =>
    vscode.commands.executeCommand('preamble.openPreview', vscode.Uri.file(path), tab);

  /** A lens passes its file's URI as text. */
  async function verifyLastRun(target?: vscode.Uri | string): Promise<Outcome | null> {
    const uri = typeof target === 'string' ? vscode.Uri.parse(target) : target;
    const path = uri?.fsPath ?? (await subjectOf());
    if (path === undefined) return null;
    const title = vscode.l10n.t('Reading the session logs…');
    const reading = vscode.window.withProgress(
      { location: vscode.ProgressLocation.Window, title },
      () => ask(client, 'preamble/readLogs', { path }),
    );
    const [outcome] = await Promise.all([reading, openTab(path, 'run')]);
    return outcome;
  }

  async function askForRef(path: string): Promise<string | undefined> {
    const { project, ref } = await ask(client, 'preamble/revision', { path });
    return vscode.window.showInputBox({
      title: vscode.l10n.t("Show what has changed in the model's input in {0}", project),
      prompt: vscode.l10n.t('Since which branch, tag or commit?'),
      value: ref ?? extension.workspaceState.get(LAST_REF, 'HEAD'),
      ...STAYS_OPEN,
    });
  }

  async function diffSinceRevision(given?: unknown): Promise<Outcome | null> {
    const path = await subjectOf();
    if (path === undefined) return null;
    const ref = typeof given === 'string' ? given : await askForRef(path);
    if (!ref?.trim()) return null;
    const outcome = await ask(client, 'preamble/diff', { path, ref: ref.trim() });
    await openTab(path, 'diff');
    return outcome;
  }

  /** With the setting on, whenever the user comes to a skill: a run may have ended meanwhile. */
  function keepLensFresh(): void {
    const path = pathOf(vscode.window.activeTextEditor);
    const isOn = vscode.workspace.getConfiguration().get(SETTING, false);
    if (!isOn || !path || !/skill.*\.md$/i.test(path)) return;
    ask(client, 'preamble/readLogs', { path }).catch((error) =>
      client.outputChannel.appendLine(String(error)),
    );
  }

  extension.subscriptions.push(
    keepRevisions(context),
    vscode.commands.registerCommand('preamble.verifyLastRun', (target) =>
      verifyLastRun(target).catch(showFailure),
    ),
    vscode.commands.registerCommand('preamble.diff', (ref) =>
      diffSinceRevision(ref).catch(showFailure),
    ),
    vscode.window.onDidChangeActiveTextEditor(keepLensFresh),
    vscode.window.onDidChangeWindowState(({ focused }) => focused && keepLensFresh()),
    client.onDidChangeState(() => client.isRunning() && keepLensFresh()),
    vscode.workspace.onDidChangeConfiguration(async (event) => {
      if (!event.affectsConfiguration(SETTING) || !client.isRunning()) return;
      await ask(client, 'preamble/forgetLogs', {});
      keepLensFresh();
    }),
  );
}
