import { LSPErrorCodes, ResponseError } from 'vscode-languageserver';
import { definitionsAt, referencesAt, renamableAt, type Refused } from '../../analysis/editing';
import type { ServerContext } from '../context';
import { workspaceEditOf } from '../workspace-edit';
import { atCursor } from './documents';

/** Definition, references and rename. */
export function symbols(context: ServerContext): void {
  const { capabilities, connection } = context;
  capabilities.referencesProvider = true;
  capabilities.renameProvider = context.client.capabilities.textDocument?.rename?.prepareSupport
    ? { prepareProvider: true }
    : true;

  context.definitions.push((document, offset) =>
    definitionsAt(document, offset).map(({ from, to }) => context.linkOf(from, to)),
  );

  connection.onReferences(
    atCursor(context, (document, offset, params) =>
      referencesAt(document, offset)
        .filter(({ isDeclaration }) => !isDeclaration || params.context.includeDeclaration)
        .map(({ at }) => context.locationOf(at)),
    ),
  );

  connection.onPrepareRename(
    atCursor(context, (document, offset) => {
      const target = unlessRefused(renamableAt(document, offset));
      return target && { range: context.rangeOf(target.at), placeholder: target.name };
    }),
  );

  connection.onRenameRequest(
    atCursor(context, (document, offset, { newName }) => {
      const change = unlessRefused(
        unlessRefused(renamableAt(document, offset))?.to(newName.trim()),
      );
      return change && workspaceEditOf(context, change);
    }),
  );
}

function unlessRefused<T extends object>(result: T | Refused | undefined): T | undefined {
  if (result && 'refusal' in result) {
    throw new ResponseError(LSPErrorCodes.RequestFailed, result.refusal);
  }
  return result;
}
