// One action that moves the trigger to the front in every skill of a project, after a review.
import { CodeActionKind, type CodeAction } from 'vscode-languageserver';
import { ownFilesOf } from '../../engine';
import { findingsOf } from '../../features/check/findings';
import { candidatesOf } from '../../features/check/fixes';
import { t } from '../../i18n';
import type { Finding } from '../../model/finding';
import { COMMANDS } from '../../protocol';
import type { Document, ServerContext } from '../context';
import { toDiagnostic } from '../diagnostics/diagnostic';
import { reviewed, workspaceEditOf } from '../workspace-edit';

const RULE = 'skill/trigger-first';

export function everywhereAction(
  context: ServerContext,
  { uri, project }: Document,
  finding: Finding,
): CodeAction[] {
  const mayApply =
    context.client.capabilities.workspace?.applyEdit && project.inventory.skills.length > 1;
  if (finding.rule !== RULE || !mayApply) return [];
  const title = t('Move the trigger to the front in every skill…');
  const command = { title, command: COMMANDS.moveTriggers, arguments: [uri] };
  const diagnostics = [toDiagnostic(context, finding)];
  return [{ title, kind: CodeActionKind.QuickFix, diagnostics, command }];
}

export function fixingEverywhere(context: ServerContext): void {
  context.commands.set(COMMANDS.moveTriggers, ([uri]) => {
    const project = context.documentAt(String(uri))?.project;
    if (!project) return undefined;
    const edits = ownFilesOf(project)
      .filter((path) => !context.isBehind(path))
      .flatMap(
        (path) => findingsOf(project, path, 'project').find(({ rule }) => rule === RULE) ?? [],
      )
      .flatMap((finding) => candidatesOf(finding)[0]?.edits ?? []);
    const label = t('Move the trigger to the front');
    return context.connection.workspace.applyEdit({
      label,
      edit: reviewed(context, label, workspaceEditOf(context, { edits })),
    });
  });
}
