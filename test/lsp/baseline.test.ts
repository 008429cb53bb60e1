import { expect, test } from 'vitest';
import { TextDocumentEdit, type CodeAction, type WorkspaceEdit } from 'vscode-languageserver';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { URI } from 'vscode-uri';
import { COMMANDS } from '../../server/src/protocol';
import type { MemoryEntry } from '../support/memory-disk';
import { at, ROOT, skill } from '../support/workspace';
import { CAPABILITIES, startSession, uriOf } from './session';

const BASELINE = 'preamble-baseline.json';
const CONFIG = 'harnesses: [dsh]\nrules: { skill/competing: off }\n';
const NAMED = { 'preamble.yaml': `${CONFIG}baseline: ${BASELINE}\n` };
const WHOLE = { start: { line: 0, character: 0 }, end: { line: 999, character: 0 } };
const pathOf = (name: string) => `.dsh/skills/${name}/SKILL.md`;
const broken = (...names: string[]) =>
  Object.fromEntries(names.map((name) => [pathOf(name), skill(`${name}_X`)]));
const entry = (name: string, count = 1) => ({
  path: pathOf(name),
  rule: 'skill/name-format',
  text: `${name}_X`,
  count,
  severity: 'error',
});

const FORMATS: [string, (findings: object[]) => string][] = [
  ['as written', (findings) => `${JSON.stringify({ version: 2, findings }, undefined, 2)}\n`],
  ['on one line', (findings) => JSON.stringify({ version: 2, findings })],
  [
    'with tabs, CRLF and a note',
    (findings) =>
      JSON.stringify({ note: '潮', version: 2, findings }, undefined, '\t').replaceAll(
        '\n',
        '\r\n',
      ),
  ],
];
const written = FORMATS[0]![1];

/** An editor that applies and saves each edit. */
async function start(entries: Record<string, MemoryEntry>) {
  const workspace = { ...CAPABILITIES.workspace, applyEdit: true };
  const session = await startSession(entries, { capabilities: { ...CAPABILITIES, workspace } });
  const { connection, disk } = session;
  const said: string[] = [];
  const saved = (path: string) => String(disk.get(at(path)) ?? '');
  async function apply({ documentChanges = [] }: WorkspaceEdit) {
    for (const { textDocument, edits } of documentChanges.filter(TextDocumentEdit.is)) {
      const path = URI.parse(textDocument.uri).fsPath;
      const document = TextDocument.create('', '', 0, saved(path));
      await session.open(path, TextDocument.applyEdits(document, edits as never));
      await session.save(path);
    }
    return { applied: true };
  }
  connection.onRequest('workspace/applyEdit', ({ edit }) => apply(edit));
  connection.onRequest('window/showMessageRequest', ({ message }) => void said.push(message));
  const run = (command: string, ...args: unknown[]) =>
    connection.sendRequest('workspace/executeCommand', { command, arguments: args });
  async function fix(path: string, title: string, range = WHOLE) {
    const context = { diagnostics: session.diagnosticsOf(path) };
    const actions = await session.ask<CodeAction[]>('codeAction', path, { range, context });
    const { edit, command } = actions.find((action) => action.title.startsWith(title))!;
    await (edit ? apply(edit) : run(command!.command, ...command!.arguments!));
  }
  return { ...session, said, saved, run, fix };
}

test('accepting all writes the baseline, names it in the config, and is counted', async () => {
  const session = await start({ 'preamble.yaml': CONFIG, ...broken('a', 'b') });
  await session.open(pathOf('a'));
  await session.expectRules(pathOf('a'), ['skill/name-format']);
  expect(await session.run(COMMANDS.accept, uriOf(ROOT))).toEqual(
    [BASELINE, 'preamble.yaml'].map(uriOf),
  );
  expect(session.saved(BASELINE)).toBe(written([entry('a'), entry('b')]));
  expect(session.saved('preamble.yaml')).toBe(NAMED['preamble.yaml']);
  await session.expectRules(pathOf('a'), []);
  expect(await session.run(COMMANDS.checkAll)).toMatchObject({
    errors: 0,
    accepted: 2,
    unused: [],
  });
  expect(session.said).toEqual([`${BASELINE} now accepts 2 findings.`]);
});

test('with nothing to accept, no file is made', async () => {
  const session = await start({ [pathOf('a')]: skill('a') });
  expect(await session.run(COMMANDS.accept, uriOf(ROOT))).toEqual([]);
  await expect.poll(() => session.said).toEqual(['There is no finding to accept.']);
});

test.each(FORMATS)('a quick fix adds one entry to a baseline %s', async (_, format) => {
  const files = { ...NAMED, ...broken('a', 'b', 'c', 'd'), [BASELINE]: format([entry('b')]) };
  const session = await start(files);
  for (const name of ['a', 'c']) await session.fix(pathOf(name), 'Accept this finding');
  expect(session.saved(BASELINE)).toBe(format([entry('a'), entry('b'), entry('c')]));
});

test.each([
  ['is no baseline', { ...NAMED, [BASELINE]: '{"name": "mine"}' }, 'cannot be used'],
  ['has the usual name and is none', { [BASELINE]: 'Mine.' }, 'cannot be used'],
  ['lies outside', { 'preamble.yaml': 'baseline: ../other.json\n' }, 'outside the project'],
  [
    'is a link that leads out',
    { ...NAMED, [BASELINE]: { symlink: '../b.json' }, '../b.json': written([]) },
    'outside the project',
  ],
  ['is named by a broken config', { 'preamble.yaml': 'baseline:\n' }, 'Correct the config'],
])('a file that %s is not written', async (_, files, reason) => {
  const session = await start({ ...files, ...broken('a') });
  expect(await session.run(COMMANDS.accept, uriOf(ROOT))).toEqual([]);
  await expect.poll(() => session.said.join()).toContain(reason);
});

test('a baseline gets nothing of the home, and no text from outside the project', async () => {
  const session = await start({
    'preamble.yaml': CONFIG,
    '/elsewhere/SKILL.md': skill('Canary_X'),
    [pathOf('a')]: { symlink: at('/elsewhere/SKILL.md') },
    '~/.dsh/skills/mine/SKILL.md': skill('Canary_Y'),
  });
  await session.run(COMMANDS.accept, uriOf(ROOT));
  expect(session.saved(BASELINE)).toBe(written([{ ...entry('a'), text: '' }]));
});

test('an entry gets a hint once its finding is mended', async () => {
  const session = await start({ ...NAMED, ...broken('a'), [BASELINE]: written([entry('a')]) });
  await session.open(BASELINE);
  expect(await session.run(COMMANDS.checkAll)).toMatchObject({ accepted: 1, unused: [] });
  expect(session.diagnosticsOf(BASELINE)).toEqual([]);
  await session.changeOnDisk(pathOf('a'), skill('a'));
  await expect
    .poll(() => session.diagnosticsOf(BASELINE), { timeout: 60_000 })
    .toMatchObject([{ severity: 4, tags: [1], range: { start: { line: 3 }, end: { line: 9 } } }]);
  expect(await session.run(COMMANDS.checkAll)).toMatchObject({
    accepted: 0,
    unused: [{ path: at(BASELINE), entries: 1 }],
  });
});

test.each(FORMATS)(
  'the fixes remove only what is not needed from a baseline %s',
  async (_, format) => {
    const entries = [entry('a'), entry('b', 3), entry('c'), entry('d'), entry('e'), entry('f')];
    const session = await start({ ...NAMED, ...broken('b', 'd'), [BASELINE]: format(entries) });
    const place = session.positionOf(BASELINE, 'c_X');
    await session.fix(BASELINE, 'Remove this entry', { start: place, end: place });
    expect(session.saved(BASELINE)).toBe(format(entries.toSpliced(2, 1)));
    await session.fix(BASELINE, 'Remove all');
    expect(session.saved(BASELINE)).toBe(format([entry('b'), entry('d')]));
    for (const name of ['b', 'd']) await session.changeOnDisk(pathOf(name), undefined);
    await expect.poll(() => session.run(COMMANDS.checkAll)).toMatchObject({ accepted: 0 });
    await session.fix(BASELINE, 'Remove all');
    expect(session.saved(BASELINE)).toBe(format([]));
  },
);

test('an entry whose rule could not run gets no hint', async () => {
  const stale = { ...entry('a'), path: 'AGENTS.md', rule: 'reference/path' };
  const session = await start({
    ...NAMED,
    'AGENTS.md': 'Read `src/tides.ts` first.\n',
    'src/a.ts': '',
    '.git/shallow': `${'a'.repeat(40)}\n`,
    [BASELINE]: written([stale]),
  });
  const summary = await session.run(COMMANDS.checkAll);
  expect(summary).toMatchObject({ unchecked: expect.any(String), unused: [] });
});
