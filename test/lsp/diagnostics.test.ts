import { expect, test } from 'vitest';
import {
  CancellationTokenSource,
  WorkDoneProgress,
  type CodeAction,
  type Diagnostic,
} from 'vscode-languageserver';
import { COMMANDS } from '../../server/src/protocol';
import { skill } from '../support/workspace';
import { startSession, uriOf } from './session';

const SKILL = '.dsh/skills/tide-chart/SKILL.md';
const OTHER = '.dsh/skills/moorings/SKILL.md';
const RIVAL = '~/.dsh/skills/tide-chart/SKILL.md';

test('unsaved text gets its finding, with the exact range and a link to the rule', async () => {
  const session = await startSession({ [SKILL]: skill('tide-chart') });
  await session.open(SKILL);
  await session.type(SKILL, skill('"🌊 Chart"').replaceAll('\n', '\r\n'));
  await session.expectRules(SKILL, ['skill/name-format']);
  expect(session.published.at(-1)).toMatchObject({
    version: 2,
    diagnostics: [
      {
        source: 'preamble',
        severity: 1,
        range: { start: { line: 1, character: 6 }, end: { line: 1, character: 16 } },
        codeDescription: { href: expect.stringMatching(/docs\/rules\.md#skillname-format$/) },
      },
    ],
  });
  await session.close(SKILL);
  await session.expectRules(SKILL, []);
});

test('an edit causes a finding in a closed file, and takes it back', async () => {
  const session = await startSession({
    [SKILL]: skill('moorings', 'Use when asked for a berth.'),
    [RIVAL]: skill('tide-chart'),
  });
  await session.open(SKILL);
  await session.type(SKILL, skill('tide-chart'));
  await session.expectRules(RIVAL, ['skill/shadowed']);
  expect(session.diagnosticsOf(RIVAL)[0]!.relatedInformation).toMatchObject([
    { location: { uri: uriOf(SKILL), range: { start: { line: 1, character: 6 } } } },
  ]);
  await session.type(SKILL, skill('moorings', 'Use when asked for a berth.'));
  await session.expectRules(RIVAL, []);
});

test('a longer root file cuts the open file below it', async () => {
  const files = { '.codex': null, 'AGENTS.md': 'Short.\n', 'web/AGENTS.md': 'Web.\n'.repeat(2000) };
  const session = await startSession(files);
  await session.open('web/AGENTS.md');
  await session.open('AGENTS.md');
  await session.type('AGENTS.md', 'Long.\n'.repeat(4000));
  await session.expectRules('web/AGENTS.md', ['instructions/budget']);
});

test('a deep file counts in a project of many folders', async () => {
  const folders = Object.fromEntries(Array.from({ length: 600 }, (_, n) => [`src/m${n}`, null]));
  const session = await startSession({
    ...folders,
    '.dsh': null,
    'AGENTS.md': `\u202e${'Long.\n'.repeat(3000)}`,
    'src/z/deep/AGENTS.md': 'Deep.\n'.repeat(9000),
  });
  await session.open('AGENTS.md');
  await session.expectRules('AGENTS.md', ['instructions/budget', 'file/hidden-text']);
});

test('in a monorepo a keystroke is answered from all the folders', async () => {
  const packages = Array.from({ length: 30 }, (_, n) => [`p${n}/AGENTS.md`, `Package ${n}.\n`]);
  const session = await startSession({
    ...Object.fromEntries(packages),
    'preamble.yaml': 'harnesses: [dsh]\nunknown: 1\n',
    'AGENTS.md': 'Short.\n',
    'p17/AGENTS.md': 'Deep.\n'.repeat(9000),
    'p18/AGENTS.md': 'Deep.\n'.repeat(8900),
  });
  await session.open('AGENTS.md');
  // The closed config's finding shows that the first pause has come.
  await session.expectRules('preamble.yaml', ['config/invalid']);
  const messagesOf = (version: number) =>
    session.published
      .filter((each) => each.uri === uriOf('AGENTS.md') && each.version === version)
      .map(({ diagnostics }) => diagnostics.map(({ message }) => message).join());

  await session.type('AGENTS.md', 'Long.\n'.repeat(3000));
  await expect
    .poll(() => messagesOf(2), { timeout: 60_000 })
    .toEqual([expect.stringMatching(/started in .?p17.? \(and in 1 more\)/)]);

  await session.type('AGENTS.md', 'Long.\n'.repeat(3001));
  await expect.poll(() => messagesOf(3)[0], { timeout: 60_000 }).toContain('p17');
  await session.type('AGENTS.md', 'Short.\n');
  await expect.poll(() => messagesOf(4), { timeout: 60_000 }).toEqual(['']);
});

test('a change on disk that the editor reports reaches the open file', async () => {
  const session = await startSession({ '.dsh': null, [RIVAL]: skill('tide-chart') });
  await session.open(RIVAL);
  await session.ask('codeLens', RIVAL);
  await session.changeOnDisk(SKILL, skill('tide-chart'));
  await session.expectRules(RIVAL, ['skill/shadowed']);
});

test('a finding about the whole catalog stays while one types', async () => {
  const names = Array.from({ length: 200 }, (_, index) => `skill-${1000 + index}`);
  const pathOf = (name: string) => `.claude/skills/${name}/SKILL.md`;
  const long = `Use when ${'the tide turns and '.repeat(20)}so on.`;
  const session = await startSession({
    ...Object.fromEntries(names.map((name) => [pathOf(name), skill(name, long)])),
    'preamble.yaml': 'rules: { skill/competing: off }',
  });
  await session.connection.sendRequest('workspace/executeCommand', { command: COMMANDS.checkAll });
  const loser = names.map(pathOf).find((path) => session.diagnosticsOf(path).length > 0)!;
  await session.open(loser);
  await session.type(loser, `${session.textOf(loser)}More.\n`);
  await expect.poll(() => session.published.at(-1)!.version, { timeout: 60_000 }).toBe(2);
  for (const { diagnostics } of session.published) {
    expect(diagnostics.map(({ code }) => code)).toEqual(['skill/catalog-budget']);
  }
});

test('in onSave mode an edit is judged only once it is saved', async () => {
  const session = await startSession({
    [SKILL]: skill('tide-chart'),
    [OTHER]: skill('Moorings', 'Use when asked for a berth.'),
  });
  await session.runOnSave();
  await session.open(SKILL);
  await session.open(OTHER);
  await session.expectRules(OTHER, ['skill/name-format']);
  await session.type(SKILL, skill('Tide_Chart'));
  // Clearing a closed file is part of the pass that refreshes all the others.
  await session.close(OTHER);
  await session.expectRules(OTHER, []);
  await session.ask('codeLens', SKILL);
  expect(session.diagnosticsOf(SKILL)).toEqual([]);
  await session.save(SKILL);
  await session.expectRules(SKILL, ['skill/name-format']);
});

test('checking all reports closed files with progress, and can be cancelled', async () => {
  const { connection, expectRules } = await startSession({
    [SKILL]: skill('Tide_Chart'),
    [OTHER]: skill('moorings', 'Use when asked for a berth.'),
  });
  const steps: string[] = [];
  connection.onProgress(WorkDoneProgress.type, 'work', ({ kind }) => void steps.push(kind));
  const params = { command: COMMANDS.checkAll, workDoneToken: 'work' };
  const summary = await connection.sendRequest('workspace/executeCommand', params);
  expect(summary).toEqual({ files: 2, errors: 1, warnings: 0, infos: 0, accepted: 0, unused: [] });
  expect(steps).toEqual(['begin', 'report', 'report', 'end']);
  await expectRules(SKILL, ['skill/name-format']);

  const cancel = new CancellationTokenSource();
  const cancelled = connection.sendRequest('workspace/executeCommand', params, cancel.token);
  cancel.cancel();
  expect(await cancelled).toBeNull();
  await expectRules(SKILL, []);
});

test('a new server can be told to go on reporting closed files', async () => {
  const initializationOptions = { checkAll: true };
  const session = await startSession({ [SKILL]: skill('Tide_Chart') }, { initializationOptions });
  await session.expectRules(SKILL, ['skill/name-format']);
});

test('findings and their fixes are worded as plain text', async () => {
  const session = await startSession({ [SKILL]: skill('Tide_Chart') });
  await session.open(SKILL);
  await session.expectRules(SKILL, ['skill/name-format']);
  const diagnostics = session.diagnosticsOf(SKILL);
  const [{ range, message }] = diagnostics as [Diagnostic];
  const actions = await session.ask<CodeAction[]>('codeAction', SKILL, {
    range,
    context: { diagnostics },
  });
  expect(message).toContain('“name”');
  expect(actions[0]!.title).toContain('“tide-chart”');
  expect(JSON.stringify([diagnostics, actions])).not.toContain('`');
});

test('each of several folders is its own project, and so is a file with no folder', async () => {
  const files = {
    '/one/.claude/skills/tide/SKILL.md': skill('Tide'),
    '/two/.dsh/skills/tide/SKILL.md': skill('Tide'),
  };
  const folders = ['/one', '/two'].map((name) => ({ name, uri: uriOf(name) }));
  for (const workspaceFolders of [folders, null]) {
    const session = await startSession(files, { rootUri: null, workspaceFolders });
    const [lenient, strict] = Object.keys(files) as [string, string];
    await session.open(lenient);
    await session.open(strict);
    await session.expectRules(strict, ['skill/name-format']);
    expect(session.diagnosticsOf(strict)[0]!.severity).toBe(1);
    expect(session.diagnosticsOf(lenient).map(({ severity }) => severity)).not.toContain(1);
  }
});

test('an include may leave the project only in a trusted workspace', async () => {
  const files = {
    'a.system.md': '---\ninclude: [../outside.md]\n---\nHello.\n',
    '/outside.md': 'Hi.\n',
  };
  for (const trusted of [true, false]) {
    const session = await startSession(files, { initializationOptions: { trusted } });
    await session.open('a.system.md');
    await expect.poll(() => session.published.length, { timeout: 60_000 }).toBe(1);
    await session.expectRules('a.system.md', trusted ? [] : ['prompt/invalid']);
  }
});

test('a wrong config is reported while it is closed', async () => {
  const session = await startSession({ [SKILL]: skill('tide-chart'), 'preamble.yaml': 'rule: {}' });
  await session.open(SKILL);
  await session.expectRules('preamble.yaml', ['config/invalid']);
});
