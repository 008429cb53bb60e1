import { expect, test } from 'vitest';
import { matrixOf, whyOf } from '../../server/src/features/reach';
import { inWords } from '../support/in-words';
import { at, memoryWorkspace, skill } from '../support/workspace';
import { whereCaseCounts } from '../support/system';

const statuses = ({
  harnesses,
}: {
  harnesses: readonly { harness: { id: string }; status: string }[];
}) => Object.fromEntries(harnesses.map(({ harness, status }) => [harness.id, status]));

test('why gives each harness its own truth, whether it applies or not', () => {
  const { project } = memoryWorkspace({
    'AGENTS.md': 'x'.repeat(40_000),
    'web/AGENTS.md': 'y'.repeat(30_000),
  });
  const root = whyOf(project, at('AGENTS.md'), at('web'));
  expect(statuses(root)).toMatchObject({
    dsh: 'omitted',
    codex: 'truncated',
    opencode: 'loaded',
    gemini: 'unseen',
  });
  expect(root.harnesses.find(({ harness }) => harness.id === 'codex')).toMatchObject({
    bytes: 40_000,
    sentBytes: 32_768,
  });
  expect(statuses(whyOf(project, at('web/AGENTS.md')))).toMatchObject({
    dsh: 'loaded',
    codex: 'omitted',
  });
  expect(statuses(whyOf(project, at('web/AGENTS.md'), at('.')))).toMatchObject({
    dsh: 'on-demand',
    codex: 'unseen',
  });
});

test('the matrix has the homes of harnesses that the config leaves out', () => {
  const { project } = memoryWorkspace({
    'preamble.yaml': 'harnesses: [dsh]',
    '~/.claude/skills/tides/SKILL.md': skill('tides'),
  });
  expect(matrixOf(project).map(statuses)).toMatchObject([
    { dsh: 'unseen', 'claude-code': 'loaded' },
  ]);
});

test.each([
  [{}, ['dsh', 'codex']],
  [{ 'AGENTS.md': '' }, ['dsh', 'codex']],
  [{ 'CLAUDE.md': '' }, ['claude-code']],
  [{ '.dsh/skills': null, 'web/GEMINI.md': '' }, ['dsh', 'gemini']],
  [{ 'CLAUDE.md': '', 'preamble.yaml': 'harnesses: [hermes]' }, ['hermes']],
])('%j makes %j apply', (entries, ids) => {
  expect(memoryWorkspace(entries).project.harnesses.map(({ id }) => id)).toEqual(ids);
});

test.each([
  ['.agents/skills/sea/tides/SKILL.md', 'too deep'],
  ...whereCaseCounts(
    ['.agents/skills/tides/skill.md', 'must be named `SKILL.md`'],
    ['agents.md', 'must be named exactly `AGENTS.md`'],
  ),
])('why names what is wrong with the place of %s', (path, cause) => {
  const { project } = memoryWorkspace({
    'preamble.yaml': 'harnesses: [dsh]',
    [path]: skill('tides'),
  });
  const [dsh] = whyOf(project, at(path)).harnesses;
  expect(inWords(dsh!)).toMatchObject({ status: 'unseen', reason: expect.stringContaining(cause) });
});
