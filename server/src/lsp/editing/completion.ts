import { CompletionItemKind, InsertTextFormat, type CompletionItem } from 'vscode-languageserver';
import { completionsAt, type Suggestion } from '../../features/editing';
import type { ServerContext } from '../context';
import { atCursor } from './documents';

const KINDS: Record<Suggestion['kind'], CompletionItemKind> = {
  field: CompletionItemKind.Property,
  value: CompletionItemKind.EnumMember,
  variable: CompletionItemKind.Variable,
  scope: CompletionItemKind.Module,
  section: CompletionItemKind.Struct,
  tool: CompletionItemKind.Function,
  keyword: CompletionItemKind.Keyword,
  file: CompletionItemKind.File,
  folder: CompletionItemKind.Folder,
  snippet: CompletionItemKind.Snippet,
};

export function completion(context: ServerContext): void {
  context.capabilities.completionProvider = {
    triggerCharacters: ['<', '{', '=', ':', '|', '/', '(', ' '],
  };
  // Other editors would ask the server to run this command.
  const suggestAgain = context.client.initializationOptions?.triggerSuggest
    ? { title: '', command: 'editor.action.triggerSuggest' }
    : undefined;
  const { snippetSupport: takesSnippets, documentationFormat } =
    context.client.capabilities.textDocument?.completion?.completionItem ?? {};
  const takesMarkdown = documentationFormat?.includes('markdown');

  context.connection.onCompletion(
    atCursor(context, (document, offset, { context: trigger }) => {
      const { file } = document;
      // A space asks only after a key or in a marker, not between the words of a text.
      if (
        trigger?.triggerCharacter === ' ' &&
        !invitesWord(file.text.slice(file.lineAt(offset).start, offset))
      ) {
        return undefined;
      }
      const found = completionsAt(document, offset);
      if (!found) return undefined;
      const range = context.rangeOf(file.at(found.range));
      return found.items
        .filter(({ kind }) => kind !== 'snippet' || takesSnippets)
        .map(
          ({ label, kind, text = label, detail, meaning, continues }, index): CompletionItem => ({
            label,
            kind: KINDS[kind],
            detail,
            documentation:
              meaning && (takesMarkdown ? { kind: 'markdown', value: meaning } : meaning),
            insertTextFormat: kind === 'snippet' ? InsertTextFormat.Snippet : undefined,
            sortText: String(index).padStart(5, '0'),
            textEdit: { range, newText: text },
            command: continues ? suggestAgain : undefined,
          }),
        );
    }),
  );
}

function invitesWord(line: string): boolean {
  return /(?:[:,]|^ *-) $/.test(line) || /^\s*<!--\s*(?:section|context)/.test(line);
}
