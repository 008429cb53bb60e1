import type { CodeLens, LocationLink } from 'vscode-languageserver';
import { plainText } from '../i18n';
import type { ServerContext } from './context';

/** Answers definitions and code lenses with what every feature has to offer. */
export function navigation(context: ServerContext): void {
  const { capabilities, connection } = context;
  const { textDocument: supported, workspace } = context.client.capabilities;
  capabilities.definitionProvider = true;
  capabilities.codeLensProvider = {};

  connection.onDefinition(({ textDocument, position }) => {
    const document = context.documentAt(textDocument.uri);
    if (!document) return [];
    const offset = document.file.offsetAt(position);
    const found = context.definitions.flatMap((find) => find(document, offset));
    // Two features may know one target, each with its own idea of where on the line it starts.
    const lineOf = (link: LocationLink): string =>
      `${link.targetRange.start.line} ${link.targetUri}`;
    const links = [...new Map(found.map((link) => [lineOf(link), link])).values()];
    return supported?.definition?.linkSupport
      ? links
      : links.map((link) => ({ uri: link.targetUri, range: link.targetSelectionRange }));
  });

  function lensesAt(uri: string): CodeLens[] {
    const document = context.documentAt(uri);
    const lenses = document ? context.codeLenses.flatMap((find) => find(document)) : [];
    return lenses.map(({ range, command }) => ({
      range,
      command: command && { ...command, title: plainText(command.title) },
    }));
  }

  /** What each open file's lenses were when they were last looked at, as JSON. */
  const known = new Map<string, string>();
  connection.onCodeLens(({ textDocument: { uri } }) => {
    const lenses = lensesAt(uri);
    known.set(uri, JSON.stringify(lenses));
    return lenses;
  });

  function haveChanged([uri, before]: [string, string]): boolean {
    if (!context.documents.get(uri)) {
      known.delete(uri);
      return false;
    }
    try {
      return known.set(uri, JSON.stringify(lensesAt(uri))).get(uri) !== before;
    } catch {
      // The editor's own request then meets the failure, and reports it.
      return true;
    }
  }

  if (!workspace?.codeLens?.refreshSupport) return;
  // An editor asks again for the file that changed, but a lens also depends on other files. VS Code
  // starts its wait anew at each refresh, so needless ones could keep every lens from showing.
  context.afterChanges(300, () => {
    if ([...known].filter(haveChanged).length > 0)
      void connection.sendRequest('workspace/codeLens/refresh');
  });
}
