import { expect, test } from 'vitest';
import {
  DiagnosticSeverity,
  TextDocumentEdit,
  type CodeAction,
  type CompletionItem,
  type Hover,
  type TextEdit,
  type WorkspaceEdit,
} from 'vscode-languageserver';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { memoryWorkspace } from '../support/workspace';
import { startSession } from './session';

const REPLY = 'Greet <<customer>>.\nAsk <<customer>>.\nThank <<custmer>>.\n';

function editsOf(edit: WorkspaceEdit | undefined) {
  return (edit?.documentChanges ?? [])
    .filter(TextDocumentEdit.is)
    .flatMap(({ edits }) => edits as TextEdit[]);
}

test.each([
  [undefined, 'templates: ["reply.txt"]\n'],
  ['# Ours\r\nignore: [x]', '# Ours\r\nignore: [x]\r\ntemplates: ["reply.txt"]\r\n'],
  ['templates:\n  - a.md # first\n', 'templates:\n  - "reply.txt"\n  - a.md # first\n'],
])('one hint offers a template, and accepting it edits the config %j', async (config, after) => {
  const session = await startSession({
    'reply.txt': REPLY,
    ...(config && { 'preamble.yaml': config }),
  });
  await session.open('reply.txt');
  await session.expectRules('reply.txt', ['template/offer']);
  const diagnostics = session.diagnosticsOf('reply.txt');
  expect(diagnostics[0]?.severity).toBe(DiagnosticSeverity.Hint);
  const [accept] = await session.ask<CodeAction[]>('codeAction', 'reply.txt', {
    range: diagnostics[0]?.range,
    context: { diagnostics },
  });
  const text = TextDocument.applyEdits(
    TextDocument.create('', '', 0, config ?? ''),
    editsOf(accept?.edit),
  );
  expect(text).toBe(after);
  await session.open('preamble.yaml', config ?? '');
  await session.type('preamble.yaml', text);
  await session.save('preamble.yaml');
  await session.expectRules('reply.txt', ['template/near-miss']);
});

test.each([
  'An <<interface>> and an <<include>> arrow.',
  'cat <<EOF >> log, a << b >> c, a<<n>>1',
  '`<<name>>`, \\<<name>>, <<<END>>>',
])('%s gets no offer', (text) => {
  expect(memoryWorkspace({ 'README.md': text }).findings('README.md')).toEqual([]);
});

test('in a template, variables are completed, described and renamed', async () => {
  const session = await startSession({
    'preamble.yaml': 'templates: reply.txt',
    'reply.txt': REPLY,
  });
  await session.open('reply.txt');
  const at = (needle: string) => ({ position: session.positionOf('reply.txt', needle) });
  const items = await session.ask<CompletionItem[]>('completion', 'reply.txt', at('mer>>.\nThank'));
  expect(items.map(({ label }) => label)).toContain('customer');
  const typing = await session.ask<CompletionItem[]>('completion', 'reply.txt', at('custmer'));
  expect(typing.map(({ label }) => label)).not.toContain('custmer');
  const hover = await session.ask<Hover>('hover', 'reply.txt', at('customer'));
  expect(JSON.stringify(hover.contents)).toContain('the caller gives it');
  const edit = await session.ask<WorkspaceEdit>('rename', 'reply.txt', {
    ...at('customer'),
    newName: 'guest',
  });
  expect(editsOf(edit).map(({ range }) => range.start.line)).toEqual([0, 1]);
});
