// The built command, on the real disk, with a client that states no capability.
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { createMessageConnection, type Diagnostic } from 'vscode-languageserver/node';
import { URI } from 'vscode-uri';
import { plainText } from '../../server/src/i18n';
import { createScratch, writeTree, type ScratchOptions } from '../editor/scratch';
import { skill } from '../support/workspace';

const CLI = path.resolve('dist/cli.js');
const SKILL = '.dsh/skills/tide-chart/SKILL.md';
const PATIENCE = { timeout: 60_000 };

async function startServer(options: ScratchOptions) {
  const scratch = createScratch(options);
  const child = spawn(process.execPath, [CLI, 'lsp', '--stdio'], { env: scratch.env });
  const connection = createMessageConnection(child.stdout, child.stdin);
  const shown = new Map<string, Diagnostic[]>();
  connection.onNotification('textDocument/publishDiagnostics', ({ uri, diagnostics }) => {
    shown.set(uri, diagnostics);
  });
  connection.listen();
  onTestFinished(async () => {
    await connection.sendRequest('shutdown');
    const [[status]] = await Promise.all([
      once(child, 'exit'),
      connection.sendNotification('exit'),
    ]);
    connection.dispose();
    scratch.remove();
    expect(status).toBe(0);
  });
  const rootUri = URI.file(scratch.folder).toString();
  await connection.sendRequest('initialize', { processId: null, rootUri, capabilities: {} });
  await connection.sendNotification('initialized', {});
  return { ...scratch, connection, shown };
}

test('the server and `check` give the same findings', async () => {
  const { connection, shown, folder, env } = await startServer({ copyOf: 'examples/dsh-project' });
  await connection.sendRequest('workspace/executeCommand', { command: 'preamble.checkAll' });
  const fromServer = [...shown].flatMap(([uri, diagnostics]) =>
    diagnostics.map(({ range: { start, end }, code, message }) =>
      [
        uri,
        start.line + 1,
        start.character + 1,
        end.line + 1,
        end.character + 1,
        code,
        message,
      ].join(),
    ),
  );
  const { stdout } = spawnSync(process.execPath, [CLI, 'check', '--json'], { cwd: folder, env });
  const fromCheck = JSON.parse(String(stdout)).findings.map((each: Record<string, string>) =>
    [
      URI.file(each.path!),
      each.line,
      each.column,
      each.endLine,
      each.endColumn,
      each.rule,
      plainText(each.message!),
    ].join(),
  );
  expect(fromCheck.length).toBeGreaterThan(4);
  expect(fromServer.sort()).toEqual(fromCheck.sort());

  for (const { codeDescription, code } of [...shown.values()].flat()) {
    const page = fs.readFileSync(URI.parse(codeDescription!.href).fsPath, 'utf8');
    expect(page).toContain(`## ${code}`);
  }
});

test('the server watches the project and the home by itself', async () => {
  const low = '.agents/skills/tide-chart/SKILL.md';
  const text = skill('tide-chart');
  const { connection, shown, folder, home } = await startServer({ home: { [low]: text } });
  const uri = URI.file(path.join(home, low)).toString();
  const rules = () => expect.poll(() => shown.get(uri)?.map(({ code }) => code), PATIENCE);
  const textDocument = { uri, text, version: 1, languageId: 'skill' };
  await connection.sendNotification('textDocument/didOpen', { textDocument });
  await rules().toEqual([]);
  for (const root of [folder, home]) {
    writeTree(root, { [SKILL]: text });
    await rules().toEqual(['skill/shadowed']);
    fs.rmSync(path.join(root, '.dsh'), { recursive: true });
    await rules().toEqual([]);
  }
});
