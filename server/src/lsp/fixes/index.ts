import {
  CodeActionKind,
  CodeActionTriggerKind,
  type CodeAction,
  type CodeActionParams,
} from 'vscode-languageserver';
import { newFindingsOf } from '../../features/check/baseline';
import { asAdvice, TRIGGER_RULES, waysToDisable } from '../../features/check/disable-rule';
import { movesAt } from '../../features/extract';
import { plainText } from '../../i18n';
import type { Fix } from '../../model/cause';
import { fixesOf, type Finding } from '../../model/finding';
import { COMMANDS } from '../../protocol';
import type { Document, ServerContext } from '../context';
import { toDiagnostic } from '../diagnostics/diagnostic';
import { unifyAction } from '../unify';
import { canApply, showsBom, workspaceEditOf } from '../workspace-edit';
import { applyingFixes, asClientTakes } from './as-commands';
import { acceptAction, accepting, removeActions } from './baseline';
import { bomRemoval } from './bom';
import { everywhereAction, fixingEverywhere } from './everywhere';
import { fixAllOf } from './fix-all';

const EXTRACT = CodeActionKind.RefactorExtract;
const FIX_ALL = `${CodeActionKind.SourceFixAll}.preamble`;

export function fixes(context: ServerContext): void {
  accepting(context);
  applyingFixes(context);
  bomRemoval(context);
  fixingEverywhere(context);
  context.capabilities.codeActionProvider = {
    codeActionKinds: [CodeActionKind.QuickFix, EXTRACT, FIX_ALL],
  };
  context.connection.onCodeAction((params) => {
    const document = context.documentAt(params.textDocument.uri);
    if (!document) return [];
    const { only = [CodeActionKind.QuickFix, EXTRACT] } = params.context;
    const wants = (kind: string): boolean => only.some((each) => `${kind}.`.startsWith(`${each}.`));
    const all = wants(FIX_ALL) ? fixAllOf(context, document) : undefined;
    return asClientTakes(context, document, [
      ...(wants(CodeActionKind.QuickFix) ? quickFixes(context, document, params) : []),
      // Each move is tried on the assembly, which is too much work for a cursor that passes by.
      ...(isAsked(params) && wants(EXTRACT) ? sectionMoves(context, document, params) : []),
      ...(all ? actionsOf(context, document, all, { kind: FIX_ALL }) : []),
    ]);
  });
}

/** By the user, and not by a move of the cursor. */
function isAsked({ context }: CodeActionParams): boolean {
  return context.triggerKind !== CodeActionTriggerKind.Automatic;
}

function quickFixes(
  context: ServerContext,
  document: Document,
  params: CodeActionParams,
): CodeAction[] {
  const findings = findingsAt(document, params);
  const offer = (finding: Finding, fix: Fix): CodeAction[] =>
    actionsOf(context, document, fix, {
      kind: CodeActionKind.QuickFix,
      diagnostics: [toDiagnostic(context, finding)],
      isPreferred: fix.safe,
    });
  const oneOfEachRule = new Map(findings.map((finding) => [finding.rule, finding]));
  return [
    ...unifyAction(context, document, findings),
    ...findings.flatMap((finding) => fixesOf(finding).flatMap((fix) => offer(finding, fix))),
    ...[...oneOfEachRule.values()].flatMap((finding) =>
      everywhereAction(context, document, finding),
    ),
    ...findings
      .filter(({ rule, severity }) => TRIGGER_RULES.includes(rule) && severity !== 'info')
      .slice(0, 1)
      .flatMap((finding) => asAdvice(document.project).flatMap((fix) => offer(finding, fix))),
    ...[...oneOfEachRule.values()].flatMap((finding) => acceptAction(context, document, finding)),
    ...removeActions(context, document, params.range),
    ...[...oneOfEachRule].flatMap(([rule, finding]) =>
      waysToDisable(document.project, document.path, rule).flatMap((fix) => offer(finding, fix)),
    ),
  ];
}

function sectionMoves(
  context: ServerContext,
  document: Document,
  { range }: CodeActionParams,
): CodeAction[] {
  const { project, file } = document;
  return movesAt(project, file, file.offsetAt(range.start)).flatMap((move) =>
    actionsOf(context, document, move, { kind: EXTRACT }),
  );
}

function findingsAt({ project, path, file }: Document, params: CodeActionParams): Finding[] {
  const [start, end] = [file.offsetAt(params.range.start), file.offsetAt(params.range.end)];
  const own = newFindingsOf(project, path, 'file');
  // At each move of the cursor, the costly scope is read only if it has a finding there.
  const needsCatalog =
    isAsked(params) ||
    params.context.diagnostics.some(
      ({ source, code }) => source === 'preamble' && !own.some(({ rule }) => rule === code),
    );
  return [...own, ...(needsCatalog ? newFindingsOf(project, path, 'project') : [])].filter(
    ({ at }) => at.start <= end && start <= at.end,
  );
}

/** None if the client cannot apply the fix. */
function actionsOf(
  context: ServerContext,
  { uri, path }: Document,
  fix: Fix,
  facts: Partial<CodeAction>,
): CodeAction[] {
  const { edits, move, removeBom } = fix;
  if (!canApply(context, fix) || edits.some((edit) => context.isBehind(edit.path))) return [];
  const title = plainText(fix.title);
  const bom = removeBom && showsBom(context, path) ? [{ path, start: -1, end: 0, text: '' }] : [];
  const all = [...bom, ...edits];
  const edit = all.length > 0 || move ? workspaceEditOf(context, { edits: all, move }) : undefined;
  // Fixing all is part of a save, which would write the BOM again.
  const waitsForSave = facts.kind === FIX_ALL;
  const command = removeBom
    ? { title, command: COMMANDS.removeBom, arguments: [uri, waitsForSave] }
    : undefined;
  return [{ ...facts, title, edit, command }];
}
