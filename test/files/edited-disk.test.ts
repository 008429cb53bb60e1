import { expect, test } from 'vitest';
import { filesUnder, type Workspace } from '../../server/src/engine';
import { findingsOf } from '../../server/src/features/check/findings';
import type { Files } from '../../server/src/files/files';
import { query } from '../../server/src/files/query';
import { CASE_BLIND } from '../support/system';
import { at, memoryWorkspace, ROOT, skill } from '../support/workspace';

const editsOf = (edits: Record<string, string | null>) =>
  new Map(Object.entries(edits).map(([path, text]) => [at(path), text]));
const namesIn = (files: Files, folder: string) =>
  files
    .list(at(folder))
    .map(({ name }) => name)
    .sort();
const textIn = (files: Files, path: string) => files.tryRead(at(path))?.text;

test('a text is replaced or added, and the workspace itself stays as it was', () => {
  const { workspace, files, disk } = memoryWorkspace({ 'a.md': 'A.', 'b.md': '\ufeffB.\r\n' });
  const after = workspace.after(editsOf({ 'a.md': 'New.', 'docs/sea/c.md': 'C.' })).files;
  expect(['a.md', 'docs/sea/c.md'].map((path) => textIn(after, path))).toEqual(['New.', 'C.']);
  expect(after.tryRead(at('b.md'))).toMatchObject({ text: 'B.\r\n', hasBom: true });
  expect(namesIn(after, '.')).toEqual(['.git', 'a.md', 'b.md', 'docs']);
  expect(after.list(at('docs'))).toEqual([{ name: 'sea', kind: 'folder' }]);
  expect([textIn(files, 'a.md'), disk.get(at('a.md')), files.exists(at('docs'))]).toEqual([
    'A.',
    'A.',
    false,
  ]);
});

test('a removed folder takes its files along, but for those that are written again', () => {
  const { workspace } = memoryWorkspace({ 'docs/a.md': 'A.', 'docs/b.md': 'B.', 'old/c.md': 'C.' });
  const { files } = workspace.after(editsOf({ docs: null, old: null, 'docs/b.md': 'New.' }));
  expect(namesIn(files, '.')).toEqual(['.git', 'docs']);
  expect(namesIn(files, 'docs')).toEqual(['b.md']);
  expect(['docs/a.md', 'docs/b.md', 'old/c.md'].map((path) => textIn(files, path))).toEqual([
    undefined,
    'New.',
    undefined,
  ]);
});

test('links lead to the edited files, and unsaved text counts', () => {
  const { workspace, files } = memoryWorkspace({
    'a.md': 'A.',
    'b.md': 'B.',
    'c.md': 'C.',
    'to-a.md': { symlink: 'a.md' },
    'to-b.md': { symlink: 'b.md' },
  });
  files.setBuffer(at('c.md'), 'Typed.');
  const after = workspace.after(editsOf({ 'a.md': 'New.', 'b.md': null })).files;
  expect(['to-a.md', 'to-b.md', 'c.md'].map((path) => textIn(after, path))).toEqual([
    'New.',
    undefined,
    'Typed.',
  ]);
});

test('a name in another letter case is the same file only where the disk says so', () => {
  const { files } = memoryWorkspace({ 'a.md': 'A.' }).workspace.after(editsOf({ 'A.md': 'New.' }));
  expect(textIn(files, 'a.md')).toBe(CASE_BLIND ? 'New.' : 'A.');
  expect(namesIn(files, '.')).toHaveLength(CASE_BLIND ? 2 : 3);
});

test('its findings are those of a workspace in which the edits were made', () => {
  const findingsIn = (workspace: Workspace) =>
    [...filesUnder(workspace, [ROOT])].flatMap(([path, project]) =>
      findingsOf(project, path).map(({ rule, at, message }) => ({ rule, at, message })),
    );
  const kept = { '.agents/skills/tides/SKILL.md': skill('tides') };
  const written = { '.dsh/skills/tides/SKILL.md': skill('tides'), 'AGENTS.md': 'x'.repeat(40_000) };
  const { workspace } = memoryWorkspace({ ...kept, '.dsh/skills/ebb/SKILL.md': skill('Ebb') });
  const after = findingsIn(workspace.after(editsOf({ ...written, '.dsh/skills/ebb': null })));
  expect(after.map(({ rule }) => rule).sort()).toEqual(['instructions/budget', 'skill/shadowed']);
  expect(after).toEqual(findingsIn(memoryWorkspace({ ...kept, ...written }).workspace));
});

test('a query that reads through it follows the files beneath', () => {
  const { workspace, files } = memoryWorkspace({ 'a.md': 'A.' });
  const read = query((each: Workspace) =>
    textIn(each.after(editsOf({ 'b.md': 'B.' })).files, 'a.md'),
  );
  expect(read(workspace)).toBe('A.');
  files.setBuffer(at('a.md'), 'New.');
  expect(read(workspace)).toBe('New.');
});
