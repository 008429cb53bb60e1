// Accepting findings, and removing the entries that are no longer needed.
import { CodeActionKind, type CodeAction, type Range } from 'vscode-languageserver';
import {
  acceptingAll,
  acceptingOne,
  baselineFor,
  ofTheHome,
  type Acceptance,
} from '../../features/check/baseline-edits';
import { removing, unusedEntriesOf, type UnusedEntry } from '../../features/check/baseline-unused';
import * as paths from '../../files/paths';
import { Message, notificationText, plainText, sentences, t } from '../../i18n';
import type { Finding } from '../../model/finding';
import { COMMANDS } from '../../protocol';
import { pathOf, type Document, type ServerContext } from '../context';
import { toDiagnostic, toHint } from '../diagnostics/diagnostic';
import { canApply, workspaceEditOf } from '../workspace-edit';

/** A command, since the edit takes a second check, and actions are asked for at each move. */
export function acceptAction(
  context: ServerContext,
  { uri, path, project }: Document,
  finding: Finding,
): CodeAction[] {
  const edits = [{ path: baselineFor(project).path, start: 0, end: 0, text: '' }];
  const mayApply = context.client.capabilities.workspace?.applyEdit && canApply(context, { edits });
  const isOwn = paths.isWithin(project.root, path) && project.config.causes.length === 0;
  if (!mayApply || !isOwn || finding.isOffer) return [];
  const title = plainText(t('Accept this finding of `{0}` in the baseline', finding.rule));
  const args = [uri, finding.rule, finding.at.start];
  const command = { title, command: COMMANDS.accept, arguments: args };
  const diagnostics = [toDiagnostic(context, finding)];
  return [{ title, kind: CodeActionKind.QuickFix, diagnostics, command }];
}

export function removeActions(
  context: ServerContext,
  { path, file, project }: Document,
  range: Range,
): CodeAction[] {
  const [start, end] = [file.offsetAt(range.start), file.offsetAt(range.end)];
  const all = unusedEntriesOf(project, path);
  const here = all.find(({ at }) => at.start <= end && start <= at.end);
  if (!here) return [];
  const action = (title: string, unused: readonly UnusedEntry[]): CodeAction => ({
    title,
    kind: CodeActionKind.QuickFix,
    diagnostics: [toHint(context, here)],
    edit: workspaceEditOf(context, { edits: removing(unused) }),
  });
  const title = here.needed > 0 ? t('Lower the count to {0}', here.needed) : t('Remove this entry');
  return [
    { ...action(title, [here]), isPreferred: true },
    ...(all.length > 1 ? [action(t('Remove all entries that are no longer needed'), all)] : []),
  ];
}

export function accepting(context: ServerContext): void {
  const { connection } = context;

  function acceptanceOf(path: string, rule: unknown, start: unknown): Acceptance | Message {
    const project = context.projectOf(path);
    if (typeof rule === 'string')
      return acceptingOne(project, {
        rule,
        at: { path, start: Number(start), end: Number(start) },
      });
    // An open folder may be a small part of its repository, and the rest is not the user's concern.
    const open = context.workspace.settings.folders.find((folder) => paths.isWithin(folder, path));
    return acceptingAll(project, open && paths.isWithin(project.root, open) ? open : project.root);
  }

  /** Gives the URIs that it edited. */
  async function apply(path: string, result: Acceptance | Message): Promise<string[]> {
    const refuse = (reason: string): string[] => {
      connection.window.showWarningMessage(notificationText(reason));
      return [];
    };
    if (result instanceof Message) return refuse(String(result));
    const { edits, total, leftOut } = result;
    const name = context.projectOf(path).display(result.path);
    const isPossible = canApply(context, result) && !edits.some((e) => context.isBehind(e.path));
    const params = { label: t('Accept findings'), edit: workspaceEditOf(context, { edits }) };
    if (!isPossible || !(await connection.workspace.applyEdit(params)).applied)
      return refuse(t('The editor could not change {0}.', name));
    const done = t('{0} now accepts {1}.', name, t('{0} findings', total));
    connection.window.showInformationMessage(
      notificationText(sentences(done, !!leftOut && ofTheHome(leftOut))),
    );
    return edits.map((each) => context.uriOf(each.path));
  }

  context.commands.set(COMMANDS.accept, ([uri, rule, start]) => {
    const path = pathOf(String(uri));
    return path === undefined ? [] : apply(path, acceptanceOf(path, rule, start));
  });
}
