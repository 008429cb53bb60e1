import { SymbolKind, type DocumentSymbol, type SymbolInformation } from 'vscode-languageserver';
import { foldsOf, linksOf, outlineOf, type OutlineItem } from '../../features/editing';
import type { SourceFile } from '../../files/source-file';
import type { ServerContext } from '../context';
import { onProse } from './documents';

const KINDS: Record<OutlineItem['kind'], SymbolKind> = {
  field: SymbolKind.Property,
  variable: SymbolKind.Variable,
  scope: SymbolKind.Namespace,
  section: SymbolKind.Struct,
  context: SymbolKind.Event,
  heading: SymbolKind.String,
};

/** Outline, folding and links. */
export function structure(context: ServerContext): void {
  const { capabilities, connection } = context;
  capabilities.documentSymbolProvider = { label: 'Preamble' };
  capabilities.foldingRangeProvider = true;
  capabilities.documentLinkProvider = {};
  const isNested =
    context.client.capabilities.textDocument?.documentSymbol?.hierarchicalDocumentSymbolSupport;

  const symbolOf = (file: SourceFile, item: OutlineItem): DocumentSymbol => ({
    // An editor rejects the whole outline for one blank name.
    name: item.name.trim() || '…',
    kind: KINDS[item.kind],
    detail: item.detail,
    range: context.rangeOf(file.at(item.range)),
    selectionRange: context.rangeOf(file.at(item.selection)),
    children: item.children.map((child) => symbolOf(file, child)),
  });

  connection.onDocumentSymbol(
    onProse(context, (document) => {
      const tree = outlineOf(document).map((item) => symbolOf(document.file, item));
      return isNested ? tree : flattened(document.uri, tree);
    }),
  );

  connection.onFoldingRanges(
    onProse(context, (document) =>
      foldsOf(document).map(({ start, end }) => ({
        startLine: document.file.positionAt(start).line,
        endLine: document.file.positionAt(end).line,
      })),
    ),
  );

  connection.onDocumentLinks(
    onProse(context, (document) =>
      linksOf(document).map((link) => ({
        range: context.rangeOf(document.file.at(link)),
        target: context.uriOf(link.target),
      })),
    ),
  );
}

function flattened(
  uri: string,
  tree: DocumentSymbol[],
  containerName?: string,
): SymbolInformation[] {
  return tree.flatMap(({ name, kind, range, children = [] }) => [
    { name, kind, location: { uri, range }, containerName },
    ...flattened(uri, children, name),
  ]);
}
