import { randomUUID } from 'node:crypto';
import * as vscode from 'vscode';
import {
  ExecuteCommandRequest,
  WorkDoneProgress,
  type LanguageClient,
} from 'vscode-languageclient/node';
import {
  COMMANDS,
  notificationText,
  sentences,
  t,
  type CheckSummary,
} from '../../server/src/protocol';
import type { ClientContext } from './context';
import { withServer } from './health';

const IS_CHECKED = 'isWorkspaceChecked';

/** Whether a new server should report on closed files too, as the last one was asked to. */
export function isWorkspaceChecked({ workspaceState }: vscode.ExtensionContext): boolean {
  return workspaceState.get(IS_CHECKED, false);
}

export function checkWorkspace({ extension, client }: ClientContext): void {
  extension.subscriptions.push(
    vscode.commands.registerCommand('preamble.checkWorkspace', () =>
      withServer(client, async () => {
        const summary = await checkWithProgress(client);
        await extension.workspaceState.update(IS_CHECKED, !!summary);
        if (summary) await present(summary);
      }),
    ),
  );
}

function checkWithProgress(client: LanguageClient): Thenable<CheckSummary | null> {
  const title = t('Checking the workspace');
  const options = { location: vscode.ProgressLocation.Notification, title, cancellable: true };
  return vscode.window.withProgress(options, async (progress, token) => {
    const workDoneToken = randomUUID();
    let shown = 0;
    const listener = client.onProgress(WorkDoneProgress.type, workDoneToken, (step) => {
      if (step.kind !== 'report') return;
      const { message, percentage = shown } = step;
      progress.report({ message, increment: percentage - shown });
      shown = percentage;
    });
    try {
      const params = { command: COMMANDS.checkAll, workDoneToken };
      return await client.sendRequest(ExecuteCommandRequest.type, params, token);
    } catch (error) {
      if (token.isCancellationRequested) return null;
      throw error;
    } finally {
      listener.dispose();
    }
  });
}

async function present(summary: CheckSummary): Promise<void> {
  const { files, errors, warnings, infos, accepted, unused, unchecked } = summary;
  const findings = errors + warnings + infos;
  if (findings > 0) await vscode.commands.executeCommand('workbench.actions.view.problems');
  const counts =
    files === 0
      ? t('Preamble found no instruction file, skill or prompt file.')
      : t(
          'Files checked: {0}. Errors: {1}, warnings: {2}, infos: {3}.',
          files,
          errors,
          warnings,
          infos,
        );
  // A notification shows only its start until it is unfolded.
  const text = sentences(
    unchecked,
    counts,
    accepted > 0 && t('The baseline accepts {0} more.', accepted),
  );
  unused.forEach((each) => void offerToOpen(each));
  if (unchecked) void vscode.window.showWarningMessage(notificationText(text));
  else if (findings === 0) void vscode.window.showInformationMessage(text);
  else void offerToAccept(text);
}

async function offerToAccept(text: string): Promise<void> {
  if (await vscode.window.showInformationMessage(text, t('Accept Current Findings'))) {
    await vscode.commands.executeCommand('preamble.acceptFindings');
  }
}

async function offerToOpen({ path, entries }: CheckSummary['unused'][number]): Promise<void> {
  const text = t('Entries of the baseline that are no longer needed: {0}.', entries);
  if (await vscode.window.showInformationMessage(text, t('Open Baseline'))) {
    await vscode.window.showTextDocument(vscode.Uri.file(path));
  }
}
