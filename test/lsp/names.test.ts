import { expect, test } from 'vitest';
import type { CompletionItem, Location, WorkspaceEdit } from 'vscode-languageserver';
import { skill } from '../support/workspace';
import { CAPABILITIES, startSession, uriOf } from './session';

const [SKILL, AGENT] = ['.claude/skills/tide-table/SKILL.md', '.claude/agents/pilot.md'];
const FILES = {
  [SKILL]: skill('tide-table'),
  [AGENT]: '---\nname: pilot\ndescription: Pilots.\nskills: [tide-table]\n---\nSteer.\n',
  'CLAUDE.md': 'Start with `/tide-table`, and read `docs/ports.md`.\n\nThen run /',
  'docs/ports.md': 'Dover.',
};

function changesOf({ documentChanges = [] }: WorkspaceEdit) {
  return documentChanges.flatMap((each) =>
    'edits' in each
      ? each.edits.map((edit) => [each.textDocument.uri, 'newText' in edit && edit.newText])
      : [],
  );
}

test("a skill's name is completed, found and renamed wherever it is mentioned", async () => {
  const { ask, open, positionOf } = await startSession(FILES);
  await open('CLAUDE.md');
  const offered = await ask<CompletionItem[]>('completion', 'CLAUDE.md', {
    position: { line: 2, character: 10 },
  });
  expect(offered.map(({ label }) => label)).toContain('tide-table');
  const position = positionOf('CLAUDE.md', 'ide-table');
  expect(JSON.stringify(await ask('definition', 'CLAUDE.md', { position }))).toContain(
    uriOf(SKILL),
  );
  const uses = await ask<Location[]>('references', 'CLAUDE.md', {
    position,
    context: { includeDeclaration: false },
  });
  expect(uses.map(({ uri }) => uri).sort()).toEqual([uriOf(AGENT), uriOf('CLAUDE.md')]);
  const edit = await ask<WorkspaceEdit>('rename', 'CLAUDE.md', { position, newName: 'tides' });
  expect(changesOf(edit).sort()).toEqual(
    [AGENT, SKILL, 'CLAUDE.md'].map((path) => [uriOf(path), 'tides']),
  );
});

test('moving a file offers to update the text that names it, and a stale name is found live', async () => {
  const { connection, open, changeOnDisk, expectRules } = await startSession(FILES);
  await open('CLAUDE.md');
  const files = [{ oldUri: uriOf('docs/ports.md'), newUri: uriOf('docs/sea/ports.md') }];
  const edit = await connection.sendRequest<WorkspaceEdit>('workspace/willRenameFiles', { files });
  expect(changesOf(edit)).toEqual([[uriOf('CLAUDE.md'), 'docs/sea/ports.md']]);
  await changeOnDisk('docs/sea/ports.md', 'Dover.');
  await changeOnDisk('docs/ports.md', undefined);
  await expectRules('CLAUDE.md', ['reference/path']);
  await changeOnDisk('docs/ports.md', 'Dover.');
  await expectRules('CLAUDE.md', []);
});

test('files that move together keep their own links, and each link is changed once', async () => {
  const [a, b] = ['.claude/rules/a.md', '.claude/rules/b.md'];
  const { connection } = await startSession({
    [a]: 'See [b](b.md), [ports](../../docs/ports.md), `docs/ports.md` and `[b](b.md)`.',
    [b]: 'Be brief.',
    'docs/ports.md': 'Dover.',
    'CLAUDE.md': `See \`${b}\` and [b](${b}).`,
  });
  const files = [a, b].map((path) => ({
    oldUri: uriOf(path),
    newUri: uriOf(path.replace('rules/', 'rules/sea/')),
  }));
  const edit = await connection.sendRequest<WorkspaceEdit>('workspace/willRenameFiles', { files });
  expect(changesOf(edit).sort()).toEqual([
    [uriOf(a), '../../../docs/ports.md'],
    [uriOf('CLAUDE.md'), '.claude/rules/sea/b.md'],
    [uriOf('CLAUDE.md'), '.claude/rules/sea/b.md'],
  ]);
});

test("a quoted path through a renamed skill's folder follows, in agent files only", async () => {
  const text = `Read \`${SKILL}\`.`;
  const { ask, open, positionOf } = await startSession({
    [SKILL]: skill('tide-table'),
    'CLAUDE.md': text,
    'CHANGELOG.md': text,
  });
  await open(SKILL);
  const position = positionOf(SKILL, 'ide-table');
  const edit = await ask<WorkspaceEdit>('rename', SKILL, { position, newName: 'tides' });
  expect(changesOf(edit).sort()).toEqual([
    [uriOf(SKILL), 'tides'],
    [uriOf('CLAUDE.md'), '.claude/skills/tides/SKILL.md'],
  ]);
});

test('certain edits need no confirmation, and only an editor with a preview gets the others', async () => {
  const files = {
    [SKILL]: skill('tide-table'),
    'CLAUDE.md': 'Run `/tide-table`. See `tide-table`.',
  };
  const workspaceEdit = { ...CAPABILITIES.workspace!.workspaceEdit, changeAnnotationSupport: {} };
  const confirmations = async (capabilities: object) => {
    const { connection } = await startSession(files, { capabilities });
    const [oldUri, newUri] = ['tide-table', 'tides'].map((name) => uriOf(`.claude/skills/${name}`));
    const { documentChanges = [], changeAnnotations = {} } =
      await connection.sendRequest<WorkspaceEdit>('workspace/willRenameFiles', {
        files: [{ oldUri, newUri }],
      });
    return documentChanges
      .flatMap((each) => ('edits' in each ? each.edits : []))
      .map(
        (edit) =>
          'annotationId' in edit && changeAnnotations[edit.annotationId!]!.needsConfirmation,
      );
  };
  expect(await confirmations({ workspace: { workspaceEdit } })).toEqual([false, false, true]);
  expect(await confirmations(CAPABILITIES)).toEqual([false, false]);
});
