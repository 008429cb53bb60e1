// `unify` as one edit to review: a command, and the fix of the findings that it settles.
import { isUtf8 } from 'node:buffer';
import { CodeActionKind, CreateFile, DeleteFile, RenameFile } from 'vscode-languageserver';
import { TextDocumentEdit, TextEdit } from 'vscode-languageserver';
import type { CodeAction, WorkspaceEdit } from 'vscode-languageserver';
import { editsBetween } from '../features/shared/line-edits';
import { planUnify, type Plan } from '../features/unify';
import * as paths from '../files/paths';
import { contentOfBytes } from '../files/source-file';
import { applyChanges } from '../host/replace-file';
import { plainText, sentences, t } from '../i18n';
import { movesAmong, type Change } from '../model/change';
import type { Finding } from '../model/finding';
import { COMMANDS } from '../protocol';
import { pathOf, type Document, type ServerContext } from './context';
import { toDiagnostic } from './diagnostics/diagnostic';
import { can, reviewed, workspaceEditOf } from './workspace-edit';

const RULES = [
  'instructions/partial-reach',
  'instructions/overridden',
  'instructions/repeated',
  'instructions/drifted',
  'file/stale-copy',
];

function canUnify(context: ServerContext): boolean {
  const operations = ['create', 'rename', 'delete'] as const;
  return (
    !!context.client.capabilities.workspace?.applyEdit &&
    operations.every((operation) => can(context, operation))
  );
}

/** Planning takes too long for a move of the cursor, so it waits for the command. */
export function unifyAction(
  context: ServerContext,
  { uri, project }: Document,
  findings: readonly Finding[],
): CodeAction[] {
  const settled = findings.filter(({ rule, at }) => RULES.includes(rule) && project.owns(at.path));
  if (settled.length === 0 || project.ownHarnesses.length === 0 || !canUnify(context)) return [];
  const title = t('Unify the instructions of this project…');
  const command = { title, command: COMMANDS.unify, arguments: [uri] };
  const diagnostics = settled.map((finding) => toDiagnostic(context, finding));
  return [{ title, kind: CodeActionKind.QuickFix, diagnostics, command }];
}

export function unify(context: ServerContext): void {
  const { connection } = context;
  context.commands.set(COMMANDS.unify, async ([uri]) => {
    const path = (uri ? pathOf(String(uri)) : undefined) ?? context.workspace.settings.folders[0];
    const project = path === undefined ? undefined : context.projectOf(path);
    const tell = (text: string): void =>
      void connection.window.showInformationMessage(plainText(text));
    if (!project?.ownHarnesses.length)
      return tell(t('Choose the agents of this project first, or name them in preamble.yaml.'));
    if (project.config.causes.length > 0) return tell(t('Correct the config and run this again.'));
    if (!canUnify(context)) return tell(t('This editor cannot move files. Run `preamble unify`.'));

    const plan = planUnify(project, { mayLink: false });
    const remarks = [...plan.notes, ...plan.unsolved];
    for (const { path: each, message } of remarks)
      connection.console.info(`${paths.relativePosix(plan.root, each)}: ${message}`);
    const more =
      remarks.length > 0 &&
      t('The output of Preamble says what is changed, and what is not solved.');
    if (plan.changes.length === 0) {
      const left = plan.unsolved.length > 0 && t('The output of Preamble says what is not solved.');
      return tell(sentences(t('There is nothing to change.'), left));
    }
    const asOpened = (real: string): string =>
      paths.join(project.root, paths.relative(plan.root, real));
    if (plan.changes.some((change) => context.isBehind(asOpened(change.path))))
      return tell(t('A file has changed on disk. Reload it and run this again.'));
    // Before the edit, since the plan reads through to the files as they are.
    const figures = figuresOf(plan);
    const label = t('Unify instructions');
    const { applied } = await connection.workspace.applyEdit({
      label,
      edit: reviewed(context, label, editOf(context, plan.changes, asOpened)),
      // The editor then saves the files. Else the removed ones would be gone, and their text unsaved.
      metadata: { isRefactoring: true },
    });
    if (!applied) return;
    fillIn(context, plan);
    tell(sentences(figures, more));
  });
}

function figuresOf({ figures }: Plan): string {
  return sentences(
    ...figures().map(({ harness, before, after }) =>
      t(
        '{0}: {1} → {2} tokens, {3} → {4} files lost.',
        harness.title,
        before.tokens,
        after.tokens,
        before.losses,
        after.losses,
      ),
    ),
  );
}

/** An edit holds text alone, so a copy of a picture or a program is written once the edit is made. */
function needsWriter({ after }: Change): boolean {
  if (after?.kind !== 'file' || !after.from) return false;
  const { bytes } = after;
  return !isUtf8(bytes) || bytes.includes(0) || /^(?:#!|\ufeff)/.test(bytes.toString('utf8', 0, 3));
}

function fillIn({ files, connection }: ServerContext, { root, changes }: Plan): void {
  const moves = movesAmong(changes);
  const waiting = changes
    .filter((change) => needsWriter(change) && !moves.has(change) && files.disk.kindOf(change.path))
    .map((change): Change => ({
      ...change,
      before: change.before ?? { kind: 'file', bytes: Buffer.alloc(0) },
    }));
  for (const { path, reason } of applyChanges(root, waiting))
    connection.window.showErrorMessage(plainText(t('{0} was not written. {1}', path, reason)));
}

function editOf(
  context: ServerContext,
  changes: readonly Change[],
  asOpened: (real: string) => string,
): WorkspaceEdit {
  const uriOf = (path: string): string => context.uriOf(asOpened(path));
  const moves = movesAmong(changes);
  const moved = new Set(moves.values());
  const removals = (isLink: boolean): DeleteFile[] =>
    changes
      .filter((change) => !change.after && !moved.has(change))
      .filter(({ before }) => (before?.kind === 'link') === isLink)
      .map(({ path }) => DeleteFile.create(uriOf(path)));
  const written = changes.flatMap((change) => {
    const { path, before, after } = change;
    if (after?.kind !== 'file' || moves.has(change)) return [];
    const [uri, { text }] = [uriOf(path), contentOfBytes(after.bytes)];
    if (needsWriter(change)) return before ? [] : [CreateFile.create(uri)];
    if (before?.kind === 'file') {
      const edits = editsBetween(asOpened(path), contentOfBytes(before.bytes).text, text);
      return workspaceEditOf(context, { edits }).documentChanges ?? [];
    }
    const insertion = TextEdit.insert({ line: 0, character: 0 }, text);
    return [CreateFile.create(uri), TextDocumentEdit.create({ uri, version: null }, [insertion])];
  });
  const renames = [...moves].map(([to, from]) =>
    RenameFile.create(uriOf(from.path), uriOf(to.path)),
  );
  // A link may stand where a file is to go.
  return { documentChanges: [...removals(true), ...renames, ...written, ...removals(false)] };
}
