import { expect, test } from 'vitest';
import { matrixView, projectViews, whyView } from '../../server/src/analysis/view';
import { HARNESSES } from '../../server/src/harnesses';
import { at, memoryWorkspace, skill } from '../support/workspace';
import { CUT_BY_CODEX, finish } from './support';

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
  expect(files.map(({ kind, name, folder, summary }) => [kind, name, folder, summary])).toEqual([
    ['skill', 'bad', '.agents/skills', 'dropped in dsh'],
    ['skill', 'good', '.agents/skills', 'loaded'],
    ['instructions', 'AGENTS.md', '', 'truncated in Codex'],
    ['prompt', 'a.system.md', '', 'loaded'],
    ['skill', 'mine', '~/.dsh/skills', 'loaded in dsh'],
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
  const { harnesses, files } = finish(matrixView(project));
  expect(harnesses.slice(0, 3).map(({ applies }) => applies)).toEqual([true, true, false]);
  expect(files).toHaveLength(4);
  for (const { reach } of files) {
    expect(reach.map(({ title }) => title)).toEqual(harnesses.map(({ title }) => title));
  }
});
