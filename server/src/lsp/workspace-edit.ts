import {
  CreateFile,
  RenameFile,
  TextDocumentEdit,
  type AnnotatedTextEdit,
  type Range,
  type ResourceOperationKind,
  type TextEdit,
  type WorkspaceEdit,
} from 'vscode-languageserver';
import { overlap } from '../features/check/fixes';
import type { Edits } from '../features/editing/follow';
import { planMove } from '../features/editing/move';
import { BOM, type Location } from '../files/source-file';
import { t } from '../i18n';
import { addTo, indexBy } from '../lists';
import type { Fix } from '../model/cause';
import type { ServerContext } from './context';
import { relinkAfter } from './relinking';

const UNCERTAIN = 'uncertain';

/**
 * Edits tied to the versions of open files, then the move with its links, for an editor that can make
 * one. An editor with a preview shows the uncertain edits there, unticked. Any other does not get them.
 */
export function workspaceEditOf(
  context: ServerContext,
  { edits, uncertain = [], move }: Edits & Pick<Fix, 'move'>,
): WorkspaceEdit {
  const byPath = new Map<string, (TextEdit | AnnotatedTextEdit)[]>();
  const plan =
    move && can(context, 'rename') ? planMove(context.projectOf(move.from), move) : undefined;
  if (plan) relinkAfter(context, plan);
  const offered = hasPreview(context) ? [...uncertain, ...(plan?.uncertain ?? [])] : [];
  const add = (edit: Fix['edits'][number], annotationId?: string): void => {
    const own = { range: bufferRangeOf(context, edit), newText: edit.text };
    addTo(byPath, edit.path, annotationId ? { ...own, annotationId } : own);
  };
  const followers = followersOf(context, plan?.edits ?? [], edits);
  const unticked = followersOf(context, offered, [...edits, ...followers]);
  for (const edit of [...edits, ...followers]) add(edit);
  for (const edit of unticked) add(edit, UNCERTAIN);
  if (!context.client.capabilities.workspace?.workspaceEdit?.documentChanges) {
    const changes = [...byPath].map(([path, each]) => [context.uriOf(path), each]);
    return { changes: Object.fromEntries(changes) };
  }
  const written = [...byPath].flatMap(([path, each]) => {
    const uri = context.uriOf(path);
    const edit = TextDocumentEdit.create({ uri, version: context.versionOf(path) }, each);
    return context.files.exists(path) ? [edit] : [CreateFile.create(uri), edit];
  });
  const moved = (plan?.moves ?? []).map(({ from, to }) =>
    RenameFile.create(context.uriOf(from), context.uriOf(to)),
  );
  const documentChanges = [...written, ...moved];
  if (unticked.length === 0) return { documentChanges };
  const label = t('These may mean something else');
  return {
    documentChanges,
    changeAnnotations: { [UNCERTAIN]: { label, needsConfirmation: true } },
  };
}

/** Those of the edits that can be made beside the `earlier` ones. */
function followersOf(
  context: ServerContext,
  edits: Fix['edits'],
  earlier: Fix['edits'],
): Fix['edits'] {
  const byPath = indexBy(earlier, ({ path }) => path);
  const known = [...byPath.keys(), ...context.openPaths];
  return edits
    .map((edit) => ({ ...edit, path: asOpened(context, edit.path, known) }))
    .filter(({ path }) => !context.isBehind(path))
    .filter((edit) => !overlap([edit], byPath.get(edit.path) ?? []));
}

function hasPreview({ client }: ServerContext): boolean {
  const { documentChanges, changeAnnotationSupport } =
    client.capabilities.workspace?.workspaceEdit ?? {};
  return !!documentChanges && !!changeAnnotationSupport;
}

/** The same edit, which an editor that can will show for review first. */
export function reviewed(
  context: ServerContext,
  label: string,
  edit: WorkspaceEdit,
): WorkspaceEdit {
  if (!hasPreview(context) || !edit.documentChanges) return edit;
  return {
    changeAnnotations: { review: { label, needsConfirmation: true } },
    documentChanges: edit.documentChanges.map((change) =>
      'edits' in change
        ? { ...change, edits: change.edits.map((each) => ({ ...each, annotationId: 'review' })) }
        : { ...change, annotationId: 'review' },
    ),
  };
}

/** Whether the editor can do all of it. */
export function canApply(
  context: ServerContext,
  { edits, move }: Pick<Fix, 'edits' | 'move'>,
): boolean {
  const creates = edits.some(({ path }) => !context.files.exists(path));
  return (!creates || can(context, 'create')) && (!move || can(context, 'rename'));
}

/** Most editors hide a BOM. Where one is in the buffer, it stands just before offset 0. */
export function showsBom(context: ServerContext, path: string): boolean {
  return context.documents.get(context.uriOf(path))?.getText().startsWith(BOM) ?? false;
}

/** A file may be edited or open under another path, through a link. All its edits must go there. */
function asOpened({ files }: ServerContext, path: string, known: readonly string[]): string {
  return known.find((other) => files.identity(other) === files.identity(path)) ?? path;
}

export function can({ client }: ServerContext, operation: ResourceOperationKind): boolean {
  const { documentChanges, resourceOperations } =
    client.capabilities.workspace?.workspaceEdit ?? {};
  return !!documentChanges && !!resourceOperations?.includes(operation);
}

function bufferRangeOf(context: ServerContext, at: Location): Range {
  const buffer = context.documents.get(context.uriOf(at.path));
  if (!buffer || !showsBom(context, at.path)) return context.rangeOf(at);
  return { start: buffer.positionAt(at.start + 1), end: buffer.positionAt(at.end + 1) };
}
