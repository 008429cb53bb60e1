import { expect, test } from 'vitest';
import type { CodeLens, Location } from 'vscode-languageserver';
import { skill } from '../support/workspace';
import { startSession, uriOf } from './session';

const PROMPT = `---
scopes: { trains: {}, hotels: {} }
---
<!-- section: booking -->
Book nothing.
<!-- section: booking scope=trains -->
Book tickets.
<!-- section: booking scope=hotels -->
Hold rooms.
`;

async function jumps(files: Record<string, string>, path: string, needle: string) {
  const session = await startSession(files, { capabilities: {} });
  const position = session.positionOf(path, needle);
  const targets = await session.ask<Location[]>('definition', path, { position });
  return targets.map(({ uri, range }) => [uri, range.start.line]);
}

test('a section leads to its winner in each scope, and a winner leads back', async () => {
  const [files, uri] = [{ 'a.system.md': PROMPT }, uriOf('a.system.md')];
  expect(await jumps(files, 'a.system.md', 'booking -->')).toEqual([
    [uri, 5],
    [uri, 7],
  ]);
  expect(await jumps(files, 'a.system.md', 'booking scope=hotels')).toEqual([[uri, 3]]);
  expect(await jumps(files, 'a.system.md', 'Book nothing')).toEqual([]);
});

test('a shadowed skill and a hidden instruction file lead to their winners', async () => {
  const [winner, loser] = ['.dsh/skills/tide/SKILL.md', '.agents/skills/tide/SKILL.md'];
  const files = {
    [winner]: skill('tide'),
    [loser]: skill('tide'),
    'AGENTS.md': 'Old.\n',
    'AGENTS.override.md': 'New.\n',
  };
  expect(await jumps(files, loser, 'name')).toEqual([[uriOf(winner), 1]]);
  expect(await jumps(files, 'AGENTS.md', 'Old')).toEqual([[uriOf('AGENTS.override.md'), 0]]);
});

test("a lens's command opens its target in any editor", async () => {
  const session = await startSession({ 'a.system.md': PROMPT });
  const lenses = await session.ask<CodeLens[]>('codeLens', 'a.system.md');
  expect(lenses.map(({ range }) => range.start.line)).toEqual([3, 5, 7]);
  const shown: unknown[] = [];
  session.connection.onRequest('window/showDocument', (params) => ({
    success: shown.push(params) > 0,
  }));
  await session.connection.sendRequest('workspace/executeCommand', lenses[1]!.command);
  expect(shown).toMatchObject([{ uri: uriOf('a.system.md'), selection: { start: { line: 3 } } }]);
});

test('a client that cannot show a document is told the place', async () => {
  const session = await startSession({ 'a.system.md': PROMPT }, { capabilities: {} });
  const lenses = await session.ask<CodeLens[]>('codeLens', 'a.system.md');
  const asked: unknown[] = [];
  session.connection.onRequest((method, params) => void asked.push([method, params]));
  await session.connection.sendRequest('workspace/executeCommand', lenses[1]!.command);
  await expect
    .poll(() => asked)
    .toMatchObject([['window/showMessageRequest', { message: `${uriOf('a.system.md')}:4` }]]);
});

test('the editor is told to ask for lenses again only when one has changed', async () => {
  const workspace = { codeLens: { refreshSupport: true }, inlayHint: { refreshSupport: true } };
  const files = { 'preamble.yaml': 'harnesses: [codex]\n', 'AGENTS.md': 'Be brief.\n' };
  const session = await startSession(files, { capabilities: { workspace } });
  const told: string[] = [];
  session.connection.onRequest((method) => void told.push(method));
  await session.open('AGENTS.md');
  expect(await session.ask('codeLens', 'AGENTS.md')).toEqual([]);
  // Hints are refreshed after every change, and later than lenses.
  await expect.poll(() => told, { timeout: 60_000 }).toEqual(['workspace/inlayHint/refresh']);
  await session.changeOnDisk('AGENTS.override.md', 'Be long.\n');
  await expect.poll(() => told, { timeout: 60_000 }).toContain('workspace/codeLens/refresh');
});
