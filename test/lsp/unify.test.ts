import { expect, test } from 'vitest';
import type { ApplyWorkspaceEditParams, CodeAction } from 'vscode-languageserver';
import { skill } from '../support/workspace';
import { CAPABILITIES, startSession, uriOf } from './session';

const workspaceEdit = { ...CAPABILITIES.workspace?.workspaceEdit, changeAnnotationSupport: {} };
const capabilities = { ...CAPABILITIES, workspace: { applyEdit: true, workspaceEdit } };

test('the fix of a file that reaches some harnesses is one edit to review, without links', async () => {
  const { connection, open, diagnosticsOf } = await startSession(
    {
      'preamble.yaml': 'harnesses: [claude-code, codex]',
      'CLAUDE.md': 'Use pnpm.\n',
      '.claude/skills/tides/SKILL.md': skill('tides'),
    },
    { capabilities },
  );
  const asked: ApplyWorkspaceEditParams[] = [];
  connection.onRequest('workspace/applyEdit', (params: ApplyWorkspaceEditParams) => {
    asked.push(params);
    return { applied: false };
  });
  await open('CLAUDE.md');
  await expect.poll(() => diagnosticsOf('CLAUDE.md'), { timeout: 60_000 }).not.toEqual([]);
  const diagnostics = diagnosticsOf('CLAUDE.md');
  const [action] = await connection.sendRequest<CodeAction[]>('textDocument/codeAction', {
    textDocument: { uri: uriOf('CLAUDE.md') },
    range: diagnostics[0]!.range,
    context: { diagnostics },
  });
  await connection.sendRequest('workspace/executeCommand', action!.command);

  const changes = asked.flatMap(({ edit }) => edit.documentChanges ?? []);
  expect(changes.filter((change) => 'kind' in change)).toEqual([
    { kind: 'create', uri: uriOf('.agents/skills/tides/SKILL.md'), annotationId: 'review' },
    { kind: 'create', uri: uriOf('AGENTS.md'), annotationId: 'review' },
    { kind: 'delete', uri: uriOf('CLAUDE.md'), annotationId: 'review' },
  ]);
  expect(changes).toContainEqual({
    textDocument: { uri: uriOf('AGENTS.md'), version: null },
    edits: [expect.objectContaining({ newText: 'Use pnpm.\n', annotationId: 'review' })],
  });
});
