import { expect, test, vi } from 'vitest';
import { startSession } from './session';

test('a document that is no file gets empty answers', async () => {
  const { connection, capabilities } = await startSession({});
  expect(capabilities.definitionProvider).toBe(true);
  const textDocument = { uri: 'untitled:Untitled-1', languageId: 'markdown', version: 1, text: '' };
  await connection.sendNotification('textDocument/didOpen', { textDocument });
  expect(await connection.sendRequest('textDocument/codeLens', { textDocument })).toEqual([]);
});

test('a file that belongs to no project does not have all around it walked', async () => {
  const many = Array.from({ length: 1500 }, (_, index) => [`~/photos/${index}`, null]);
  const session = await startSession({ '~/notes.md': 'Buy rope.\n', ...Object.fromEntries(many) });
  const list = vi.spyOn(session.disk, 'list');
  await session.open('~/notes.md');
  await expect
    .poll(() => session.published, { timeout: 60_000 })
    .toMatchObject([{ diagnostics: [] }]);
  expect(list.mock.calls.length).toBeLessThan(1100);
});
