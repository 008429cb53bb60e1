import type { ClientCapabilities, Location, TextEdit, WorkspaceEdit } from 'vscode-languageserver';
import { TextDocument } from 'vscode-languageserver-textdocument';
import * as paths from '../../../server/src/files/paths';
import { pathOf as absolutePathOf } from '../../../server/src/lsp/context';
import { CAPABILITIES, startSession } from '../../lsp/session';
import { ROOT } from '../../support/workspace';

const capabilities: ClientCapabilities = {
  ...CAPABILITIES,
  textDocument: {
    rename: { prepareSupport: true },
    documentSymbol: { hierarchicalDocumentSymbolSupport: true },
  },
};

export const pathOf = (uri: string) => paths.relativePosix(ROOT, absolutePathOf(uri)!);

/** A language server over these files. The first is open, with the cursor at its `¦`, or else its `|`. */
export async function editor(entries: Record<string, string>, params: object = {}) {
  const [[path, marked]] = Object.entries(entries) as [[string, string]];
  const bar = marked.includes('¦') ? '¦' : '|';
  const text = marked.replace(bar, '');
  const session = await startSession({ ...entries, [path]: text }, { capabilities, ...params });
  await session.open(path);
  const documentOf = (file: string) => TextDocument.create('', '', 0, session.textOf(file));
  const position = documentOf(path).positionAt(marked.indexOf(bar));
  const edited = (file: string, edits: TextEdit[]) =>
    TextDocument.applyEdits(documentOf(file), edits);
  return {
    ask: <Result>(method: string, rest: object = {}) =>
      session.ask<Result>(method, path, { position, ...rest }),
    textIn: (range: Location['range']) => documentOf(path).getText(range),
    withEdit: (edit: TextEdit) => edited(path, [edit]),
    /** `file:line text`. */
    describe: ({ uri, range }: Location) =>
      `${pathOf(uri)}:${range.start.line + 1} ${documentOf(pathOf(uri)).getText(range)}`.trim(),
    /** Each changed file's new text, and each move as `from → to`. */
    outcomeOf: ({ documentChanges = [] }: WorkspaceEdit) =>
      Object.fromEntries(
        documentChanges.map((change) => {
          if ('edits' in change) {
            const file = pathOf(change.textDocument.uri);
            return [file, edited(file, change.edits as TextEdit[])];
          }
          if (change.kind !== 'rename') throw new Error(`Unexpected ${change.kind}`);
          return ['moved', `${pathOf(change.oldUri)} → ${pathOf(change.newUri)}`];
        }),
      ),
  };
}

export const PROMPT_FILE = 'agent.system.md';
export const SKILL_FILE = '.agents/skills/tides/SKILL.md';
