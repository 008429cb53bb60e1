import {
  LSPErrorCodes,
  ResponseError,
  type TextDocumentPositionParams,
} from 'vscode-languageserver';
import {
  definitionsAt,
  nameReferencesAt,
  referencesAt,
  renamableAt,
  type Refused,
  type Renamable,
} from '../../features/editing';
import { plainText, t } from '../../i18n';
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
      [...referencesAt(document, offset), ...nameReferencesAt(document, offset)]
        .filter(({ isDeclaration }) => !isDeclaration || params.context.includeDeclaration)
        .map(({ at }) => context.locationOf(at)),
    ),
  );

  const renamable = ({ textDocument, position }: TextDocumentPositionParams): Renamable => {
    const document = context.documentAt(textDocument.uri);
    const found = document && renamableAt(document, document.file.offsetAt(position));
    // With no answer, an editor asks for a name all the same and then has nothing to say.
    const refusal = t(
      "Preamble renames a skill's `name`, and a prompt's variables, sections and scopes.",
    );
    return unlessRefused(found ?? { refusal });
  };

  connection.onPrepareRename((params) => {
    const { at, name } = renamable(params);
    return { range: context.rangeOf(at), placeholder: name };
  });

  connection.onRenameRequest((params) => {
    const change = unlessRefused(renamable(params).to(params.newName.trim()));
    const behind = change.edits.find(({ path }) => context.isBehind(path));
    if (behind) refuse(t('{0} has changed on disk. Reload it first.', behind.path));
    return workspaceEditOf(context, change);
  });
}

function refuse(reason: string): never {
  throw new ResponseError(LSPErrorCodes.RequestFailed, plainText(reason));
}

function unlessRefused<T extends object>(result: T | Refused): T {
  return 'refusal' in result ? refuse(result.refusal) : result;
}
