import { expect, test } from 'vitest';
import {
  CancellationTokenSource,
  TextDocumentEdit,
  type InitializeParams,
} from 'vscode-languageserver';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { URI } from 'vscode-uri';
import { ASK_MODEL, type AskModel, type Method, type ParamsOf } from '../../server/src/protocol';
import { answer, loading, QUERY, SKILLS, TIDES } from '../features/trigger/support';
import type { MemoryEntry } from '../support/memory-disk';
import { at, skill } from '../support/workspace';
import { startSession } from './session';

const FOLDER = '.agents/skills/tides';
const CASES = `${FOLDER}/evals/eval_queries.json`;
const ASKING = { id: 'run', model: { api: 'vscode', model: 'scripted/small' } } as const;
const CASE = { query: QUERY, shouldTrigger: true };
const RUN = { ...ASKING, skills: [{ path: at(TIDES), cases: [CASE] }], runs: 1, usesCache: false };

async function start(
  files: Record<string, MemoryEntry>,
  reply: () => AskModel['result'] | Promise<AskModel['result']> = () => loading('tides'),
  params: Partial<InitializeParams> = {},
) {
  const session = await startSession({ 'preamble.yaml': 'harnesses: [dsh]\n', ...files }, params);
  const { connection, disk } = session;
  const sent: unknown[] = [];
  const written: Record<string, string> = {};
  connection.onRequest(ASK_MODEL, ({ request }) => (sent.push(request), reply()));
  connection.onRequest('workspace/applyEdit', ({ edit }) => {
    for (const { textDocument, edits } of edit.documentChanges.filter(TextDocumentEdit.is)) {
      const path = URI.parse(textDocument.uri).fsPath;
      const before = TextDocument.create('', '', 0, String(disk.get(at(path)) ?? ''));
      written[at(path)] = TextDocument.applyEdits(before, edits);
    }
    return { applied: true };
  });
  const ask = <M extends Method>(method: M, given: ParamsOf<M>) =>
    connection.sendRequest<object>(method, given);
  return { ...session, ask, sent, written };
}

test('only skills with cases are listed, a broken case among them, and a file of cases leads to its skill', async () => {
  const cases = `[\n{"query": "${QUERY}", "should_trigger": true},\n{"query": "No label"}\n]`;
  const { ask } = await start({ ...SKILLS, [CASES]: cases });
  const tides = {
    name: 'tides',
    place: { start: { line: 2 } },
    cases: [{ ...CASE, place: { path: at(CASES), start: { line: 1 } } }],
    faults: [{ place: { start: { line: 2 } } }],
  };
  expect(await ask('preamble/skills', {})).toMatchObject([tides]);
  expect(await ask('preamble/skills', { all: true })).toHaveLength(2);
  expect(await ask('preamble/skill', { path: at(CASES) })).toMatchObject(tides);
  expect(await ask('preamble/skill', { path: at('preamble.yaml') })).toBeNull();
});

test('with no folder, the open skill is listed', async () => {
  const files = { ...SKILLS, [CASES]: JSON.stringify([{ query: QUERY, should_trigger: true }]) };
  const { ask, open } = await start(files, undefined, { rootUri: null });
  await open(TIDES);
  expect(await ask('preamble/skills', {})).toMatchObject([{ name: 'tides' }]);
});

test('each skill runs in the first harness that reads it, and the verdicts keep their order', async () => {
  const [locks, winds] = ['.claude/skills/locks/SKILL.md', '.dsh/skills/winds/SKILL.md'];
  const config = { 'preamble.yaml': 'harnesses: [dsh, claude-code]\n' };
  const { ask } = await start({
    ...config,
    ...SKILLS,
    [locks]: skill('locks'),
    [winds]: skill('Winds'),
  });
  const skills = [TIDES, locks, winds].map((path) => ({ path: at(path), cases: [CASE] }));
  expect(await ask('preamble/runCases', { ...RUN, skills })).toMatchObject({
    verdicts: [
      { harness: 'dsh', status: 'passed', picked: ['tides'] },
      { harness: 'Claude Code', status: 'failed', picked: [null] },
      { harness: 'dsh', status: 'failed', picked: [], reason: expect.stringContaining('not list') },
    ],
  });
});

test('a reply that ends because the run was stopped is an error, and not a miss', async () => {
  const stop = new CancellationTokenSource();
  const { connection } = await start(SKILLS, () => (stop.cancel(), answer));
  expect(await connection.sendRequest('preamble/runCases', RUN, stop.token)).toMatchObject({
    verdicts: [{ status: 'error', picked: [], reason: 'The run was stopped.' }],
  });
});

test('in an untrusted workspace, no model is asked', async () => {
  const { ask, sent } = await start(SKILLS, undefined, {
    initializationOptions: { trusted: false },
  });
  const refusal = { refusal: 'Skills are tested only in a trusted workspace.' };
  expect(await ask('preamble/runCases', RUN)).toEqual(refusal);
  expect(await ask('preamble/draftCases', { ...ASKING, path: at(TIDES) })).toEqual(refusal);
  expect(sent).toEqual([]);
});

test('an address is shown without its password or query, and must be one', async () => {
  const { ask } = await start(SKILLS);
  const addressOf = (baseUrl: string) =>
    ask('preamble/address', { api: 'openai', model: 'm', baseUrl });
  expect(await addressOf('http://me:pass@127.0.0.1:1/v1/?key=k')).toEqual({
    address: 'http://127.0.0.1:1/v1',
  });
  expect(await addressOf('localhost:1')).toHaveProperty('refusal');
});

test('a draft holds only new cases, and its request nothing of the home or from outside', async () => {
  const drafted = [QUERY, 'Is it slack water?', 'Is it slack water?'].map((query) => ({
    query,
    should_trigger: true,
  }));
  const files = {
    ...SKILLS,
    [CASES]: JSON.stringify(drafted.slice(0, 1)),
    '~/.dsh/skills/mine/SKILL.md': skill('mine', 'Canary.'),
    '/elsewhere/SKILL.md': skill('linked', 'Canary.'),
    '.agents/skills/linked/SKILL.md': { symlink: at('/elsewhere/SKILL.md') },
  };
  const text = `Sure [see below]:\n\`\`\`json\n${JSON.stringify(drafted)}\n\`\`\``;
  const { ask, sent } = await start(files, () => ({ text, calls: [] }));
  expect(await ask('preamble/draftCases', { ...ASKING, path: at(TIDES) })).toEqual({
    cases: [{ query: 'Is it slack water?', shouldTrigger: true }],
  });
  expect(JSON.stringify(sent)).toContain('Use when asked for a berth.');
  expect(JSON.stringify(sent)).not.toContain('Canary');
});

test('an answer without cases is said to be one', async () => {
  const { ask } = await start(SKILLS, () => answer);
  expect(await ask('preamble/draftCases', { ...ASKING, path: at(TIDES) })).toEqual({
    refusal: "The model's answer held no new case.",
  });
});

const OLD = { query: '潮', should_trigger: false };
const NEW = { query: QUERY, should_trigger: true };
const pretty = (value: unknown) => `${JSON.stringify(value, undefined, 2)}\n`;
const crlf = (value: unknown) => pretty(value).replaceAll('\n', '\r\n');
const lines = (...all: object[]) =>
  `[\n  ${all.map((each) => JSON.stringify(each)).join(',\n  ')}\n]`;
const OTHER = `${FOLDER}/evals/trigger_cases.json`;

test.each<[string, Record<string, MemoryEntry>, string, string]>([
  ['no file', {}, CASES, pretty([NEW])],
  ['an empty list', { [CASES]: '[]\n' }, CASES, pretty([NEW])],
  ['a case on each line', { [CASES]: lines(OLD) }, CASES, lines(OLD, NEW)],
  [
    'a wrapping object with CRLF',
    { [OTHER]: crlf({ results: [OLD], queries: [OLD] }) },
    OTHER,
    crlf({ results: [OLD], queries: [OLD, NEW] }),
  ],
  ['another shape', { [CASES]: pretty({ should_trigger: ['A request'] }) }, OTHER, pretty([NEW])],
  ['a broken file', { [CASES]: pretty([OLD]).slice(0, -3) }, OTHER, pretty([NEW])],
  [
    'a link that leads out',
    { '/elsewhere/a.json': pretty([OLD]), [CASES]: { symlink: at('/elsewhere/a.json') } },
    OTHER,
    pretty([NEW]),
  ],
])('a case is kept where the skill has %s', async (_, files, path, text) => {
  const { ask, written } = await start({ ...SKILLS, ...files });
  expect(await ask('preamble/addCases', { path: at(TIDES), cases: [CASE] })).toEqual({
    path: at(path),
  });
  expect(written).toEqual({ [at(path)]: text });
});
