import { expect, test } from 'vitest';
import { Command, TextDocumentEdit, type CodeAction } from 'vscode-languageserver';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { waysToDisable } from '../../server/src/features/check/disable-rule';
import { applyEdits } from '../../server/src/model/edits';
import { COMMANDS } from '../../server/src/protocol';
import { at, memoryWorkspace, skill } from '../support/workspace';
import { startSession, uriOf } from './session';

const SKILL = '.agents/skills/tide-chart/SKILL.md';
const WHOLE = { start: { line: 0, character: 0 }, end: { line: 99, character: 0 } };

async function actionsFor(text: string, only?: string[], params = {}, path = SKILL) {
  const session = await startSession({ [path]: text }, params);
  await session.open(path, text);
  const context = { diagnostics: [], only };
  const actions = await session.ask<CodeAction[]>('codeAction', path, { range: WHOLE, context });
  const apply = ({ edit }: CodeAction) =>
    TextDocument.applyEdits(
      TextDocument.create('', '', 0, text),
      edit!.changes?.[uriOf(path)] ??
        (edit!.documentChanges!.find(TextDocumentEdit.is)!.edits as never),
    );
  return { session, actions, apply };
}

test('the fix comes first and is preferred, then the ways to disable the rule', async () => {
  const { actions, apply } = await actionsFor(skill('Tide_Chart'));
  expect(actions.map(({ isPreferred }) => isPreferred)).toEqual([true, false, false]);
  expect(apply(actions[0]!)).toBe(skill('tide-chart'));
  expect(actions[1]!.edit!.documentChanges![0]).toEqual({
    kind: 'create',
    uri: uriOf('preamble.yaml'),
  });
});

test('a heading offers to move its section when asked, and not to a passing cursor', async () => {
  const text = `## Tests\n\n${'Run the slow tests on a quiet machine.\n'.repeat(20)}\n## Style\n\nUse tabs.\n`;
  const { session, actions, apply } = await actionsFor(text, ['refactor'], {}, 'AGENTS.md');
  expect(actions).toMatchObject([
    { kind: 'refactor.extract', title: expect.stringContaining('a skill') },
  ]);
  expect(apply(actions[0]!)).toBe('## Style\n\nUse tabs.\n');
  const context = { diagnostics: [], only: ['refactor'], triggerKind: 2 };
  expect(await session.ask('codeAction', 'AGENTS.md', { range: WHOLE, context })).toEqual([]);
});

test('an editor is offered only what it can apply', async () => {
  const plain = { capabilities: {} };
  const { actions, apply } = await actionsFor(skill('Tide_Chart'), undefined, plain);
  expect(actions.map(apply)).toEqual([skill('tide-chart')]);
  const misplaced = '.agents/skill/tide-chart/SKILL.md';
  expect((await actionsFor(skill('tide-chart'), undefined, plain, misplaced)).actions).toEqual([]);
});

test('fixing all is tied to the version, and leaves the buffer as it was', async () => {
  const broken = skill('Tide_Chart', 'Use when asked: tides.').replaceAll('\n', '\r\n');
  const { session, actions, apply } = await actionsFor(broken, ['source.fixAll']);
  expect(actions).toMatchObject([
    {
      kind: 'source.fixAll.preamble',
      edit: { documentChanges: [{ textDocument: { version: 1 } }] },
    },
  ]);
  expect(apply(actions[0]!)).toBe(
    skill('tide-chart', '"Use when asked: tides."').replaceAll('\n', '\r\n'),
  );
  const context = { diagnostics: [], only: ['source.fixAll.preamble'] };
  expect(await session.ask('codeAction', SKILL, { range: WHOLE, context })).toEqual(actions);
});

test('a clean file has nothing to fix', async () => {
  expect((await actionsFor(skill('tide-chart'), ['quickfix', 'source'])).actions).toEqual([]);
});

test('a BOM that the editor shows is removed by an edit', async () => {
  const { actions, apply } = await actionsFor(`\ufeff${skill('Tide_Chart')}`, ['source.fixAll']);
  expect(apply(actions[0]!)).toBe(skill('tide-chart'));
  expect(actions[0]!.command!.command).toBe(COMMANDS.removeBom);
});

test.each([
  '',
  '# Only a comment',
  'harnesses: [dsh]',
  'harnesses: [dsh]\r\nrules:\r\noverrides:\r\n',
  'rules: {}\noverrides: []\n',
  'rules: { skill/field: off, }\noverrides: [{ files: ["x"], rules: {} }]\n',
  'rules:\n    skill/field: off # why\noverrides:\n- files: [x]\n  rules:\n    skill/yaml: off\n\nignore: [y]\n',
  'rules:\n  skill/name-format: warning\n',
])('a rule is disabled in the config %j', (config) => {
  const other = '.dsh/skills/[a]/SKILL.md';
  const skills = {
    [SKILL]: skill('Tide_Chart'),
    [other]: skill('Moorings', 'Use when asked for a berth.'),
  };
  const { project } = memoryWorkspace({ ...skills, 'preamble.yaml': config });
  const results = waysToDisable(project, at(other), 'skill/name-format').map(({ edits }) => {
    const after = memoryWorkspace({ ...skills, 'preamble.yaml': applyEdits(config, edits) });
    return after.allFindings().map((finding) => finding.at.path);
  });
  expect(results).toEqual([[at(SKILL)], []]);
});

test('a client that takes no code actions gets commands, which edit only the text they were made for', async () => {
  const capabilities = { workspace: { applyEdit: true } };
  const { session, actions, apply } = await actionsFor(skill('Tide_Chart'), undefined, {
    capabilities,
  });
  const edits: CodeAction[] = [];
  session.connection.onRequest('workspace/applyEdit', (params) => ({
    applied: edits.push(params) > 0,
  }));
  expect(actions.map(Command.is)).toEqual([true]);
  const { command, arguments: args } = actions[0] as unknown as Command;
  const run = () =>
    session.connection.sendRequest('workspace/executeCommand', { command, arguments: args });
  await run();
  expect(edits.map(apply)).toEqual([skill('tide-chart')]);
  await session.type(SKILL, skill('tide-chart'));
  await run();
  expect(edits).toHaveLength(1);
});
