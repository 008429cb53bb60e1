import type { TextDocumentIdentifier, TextDocumentPositionParams } from 'vscode-languageserver';
import { recordOf } from '../../engine';
import type { Document, ServerContext } from '../context';

/** A handler that gives no answer for a file that no harness or prompt reads. */
export function atCursor<P extends TextDocumentPositionParams, R>(
  context: ServerContext,
  answer: (document: Document, offset: number, params: P) => R | undefined,
): (params: P) => R | undefined {
  return (params) => {
    const document = context.documentAt(params.textDocument.uri);
    if (!document || !recordOf(document.project, document.path).form) return undefined;
    return answer(document, document.file.offsetAt(params.position), params);
  };
}

/** A handler for whole skills, instruction files and prompts. Config has an outline of its own. */
export function onProse<P extends { textDocument: TextDocumentIdentifier }, R>(
  context: ServerContext,
  answer: (document: Document, params: P) => R,
): (params: P) => R | undefined {
  return (params) => {
    const document = context.documentAt(params.textDocument.uri);
    const form = document && recordOf(document.project, document.path).form;
    return !form || form === 'settings' ? undefined : answer(document, params);
  };
}
