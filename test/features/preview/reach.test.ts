import { expect, test } from 'vitest';
import { projectOf } from '../../../server/src/engine/project/project';
import { Workspace } from '../../../server/src/engine/project/workspace';
import { matrixView, projectViews, whyView } from '../../../server/src/features/preview';
import { HARNESSES } from '../../../server/src/harnesses';
import { at, memoryWorkspace, skill } from '../../support/workspace';
import { CUT_BY_CODEX, finish } from './support';
import { CASE_BLIND } from '../../support/system';

const { project, workspace } = memoryWorkspace({
  ...CUT_BY_CODEX,
  'preamble.yaml': 'harnesses: [dsh, codex]\n',
  '.agents/skills/good/SKILL.md': skill('good'),
  '.agents/skills/bad/SKILL.md': skill('Bad_Name'),
  '~/.dsh/skills/mine/SKILL.md': skill('mine'),
  'a.system.md': 'Hello.\n',
  'README.md': '# Read me\n',
});

test('the Explorer lists each agent file with its worst fate, home files included', () => {
  const { name, files } = finish(projectViews(workspace))[0]!;
  expect(name).toBe('repo');
  expect(
    files.map(({ group, name, folder, summary }) => [group.title, name, folder, summary]),
  ).toEqual([
    ['Skills', 'bad', '.agents/skills', 'dropped in dsh'],
    ['Instructions', 'AGENTS.md', '', 'truncated in Codex'],
    ['Skills', 'good', '.agents/skills', 'loaded'],
    ['Prompts', 'a.system.md', '', 'loaded'],
    ['Skills', 'mine', '~/.dsh/skills', 'loaded in dsh'],
  ]);
});

test('"why" answers for every harness, with the bytes and the cause', () => {
  const { reach } = whyView(project, at('AGENTS.md'), true)!;
  expect(reach).toHaveLength(HARNESSES.length);
  expect(reach.find(({ title }) => title === 'Codex')).toMatchObject({
    applies: true,
    bytes: 37,
    sentBytes: 20,
    cause: { label: 'AGENTS.md:2' },
  });
});

test('other files have no answer', () => {
  expect(whyView(project, at('README.md'))).toBeUndefined();
  expect(whyView(project, at('preamble.yaml'))).toBeUndefined();
});

test('the matrix has the harnesses that apply first, and every row in that order', () => {
  expect(finish(matrixView(project)).harnesses).toHaveLength(2);
  const { harnesses, files } = finish(matrixView(project, true));
  expect(harnesses.slice(0, 3).map(({ applies }) => applies)).toEqual([true, true, false]);
  expect(files).toHaveLength(4);
  for (const { reach } of files) {
    expect(reach.map(({ title }) => title)).toEqual(harnesses.map(({ title }) => title));
  }
});

test('failures come first, a misnamed file among them, and no file that is merely not for this harness', () => {
  const { project, workspace } = memoryWorkspace({
    'preamble.yaml': 'harnesses: [dsh]\n',
    'AGENTS.md': 'Be plain.\n',
    '.agents/skills/good/SKILL.md': skill('good'),
    [CASE_BLIND ? '.agents/skills/sea/tides/SKILL.md' : '.agents/skills/tides/skill.md']:
      skill('tides'),
    '.agents/skills/winds/SKILL.md': skill('Winds'),
    'published/SKILL.md': skill('published'),
    '~/.gemini/GEMINI.md': 'For another harness.\n',
  });
  for (const { files } of [finish(matrixView(project)), finish(projectViews(workspace))[0]!]) {
    const failures = files.filter(({ isFailure }) => isFailure);
    expect(failures.map(({ name, status }) => `${name} ${status}`)).toEqual([
      'tides unseen',
      'winds dropped',
    ]);
    expect(files.slice(0, 2)).toEqual(failures);
  }
});

test('with several folders each project is named, and lists the home files that it reads', () => {
  const { workspace } = memoryWorkspace({
    'a/app/preamble.yaml': 'harnesses: [dsh]\n',
    'a/app/.git/HEAD': '',
    'a/app/.dsh/skills/mine/SKILL.md': skill('mine'),
    'b/app/preamble.yaml': 'harnesses: [dsh]\n',
    'site/preamble.yaml': 'harnesses: [codex]\n',
    'site/AGENTS.md': 'Be plain.\n',
    '~/.dsh/skills/mine/SKILL.md': skill('mine'),
  });
  const folders = ['a/app', 'b/app', 'site'].map((folder) => at(folder));
  const several = new Workspace(workspace.files, { ...workspace.settings, folders });
  expect(
    finish(projectViews(several)).map(({ name, files }) => [
      name,
      ...files.map(({ label, status }) => `${label} ${status}`),
    ]),
  ).toEqual([
    ['a/app', '~/.dsh/skills/mine/SKILL.md overridden', '.dsh/skills/mine/SKILL.md loaded'],
    ['b/app', '~/.dsh/skills/mine/SKILL.md loaded'],
    ['site', 'AGENTS.md loaded'],
  ]);
  expect(finish(matrixView(projectOf(several, at('b/app')))).project).toBe('b/app');
});

test('a skill with an error is a failure, though no harness sees it', () => {
  const { project } = memoryWorkspace({
    'preamble.yaml': 'harnesses: [dsh]\n',
    '.agents/skills/good/SKILL.md': skill('good'),
    'skills/winds/SKILL.md': skill('Bad_Name'),
  });
  const [first] = finish(matrixView(project)).files;
  expect(first).toMatchObject({ name: 'winds', status: 'unseen', isFailure: true });
  expect(first?.reach[0]?.reason).toContain('kebab-case');
});
