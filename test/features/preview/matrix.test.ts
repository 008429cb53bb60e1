import { expect, test } from 'vitest';
import { matrixView } from '../../../server/src/features/preview';
import { countTokens } from '../../../server/src/features/shared/tokens';
import type { Setup } from '../../../server/src/protocol';
import { at, skill } from '../../support/workspace';
import { finish, panelOn, TRAVEL } from './support';

const PRESET = '~/.dsh/.agent-presets/ops/agent.cordis.yml';

function tableFor(path: string, files: Record<string, string>, change?: Partial<Setup>) {
  const { project, setup } = panelOn(path, files, change);
  const table = finish(matrixView(project, false, setup));
  return { ...table, row: (label: string) => table.files.find((file) => file.label === label) };
}

test('a row has a status and a cost for each of the same harnesses', () => {
  const { harnesses, row, totals } = tableFor('AGENTS.md', {
    'preamble.yaml': 'harnesses: [codex, claude-code]\n',
    'AGENTS.md': 'Be plain.',
    'CLAUDE.md': '@docs/style.md',
    'docs/style.md': 'Use metres and knots.',
  });
  expect(harnesses.map(({ title }) => title)).toEqual(['Codex', 'Claude Code']);
  expect(row('AGENTS.md')?.tokens).toEqual([countTokens('Be plain.'), 0]);
  expect(row('docs/style.md')).toMatchObject({
    reach: [{ status: 'unseen' }, { status: 'loaded' }],
    tokens: [0, countTokens('Use metres and knots.')],
  });
  expect(totals[0]?.tokens[0]).toBe(countTokens('Be plain.'));
});

test('a picked harness gets a column, though the project does not use it', () => {
  const files = { 'preamble.yaml': 'harnesses: [dsh]\n', 'GEMINI.md': 'Be plain.' };
  const { harnesses, row } = tableFor('GEMINI.md', files, { harness: 'gemini' });
  expect(harnesses.at(-1)).toEqual({ title: 'Gemini CLI', applies: false, isShown: true });
  expect(row('GEMINI.md')?.tokens).toEqual([0, countTokens('Be plain.')]);
});

test('the cost follows the picked preset', () => {
  const files = {
    'preamble.yaml': 'harnesses: [dsh]\n',
    'AGENTS.md': 'Be plain.',
    [PRESET]: '[]\n',
  };
  const under = (preset: string) => tableFor('AGENTS.md', files, { options: { preset } });
  expect(under('standard').row('AGENTS.md')).toMatchObject({ status: 'loaded', tokens: [3] });
  expect(under('minimal').row('AGENTS.md')?.status).not.toBe('loaded');
  expect(under('minimal').row('AGENTS.md')?.tokens).toEqual([0]);
});

test('a prompt file has a table of its own, in its scope, whatever lies beside it', () => {
  const files = {
    'a.system.md': TRAVEL,
    '.claude-plugin/plugin.json': '{"name": "harbour"}',
    'skills/tides/SKILL.md': skill('tides'),
  };
  const options = { file: at('a.system.md'), scope: 'transport' };
  const { harnesses, files: rows } = tableFor('a.system.md', files, { options });
  expect(harnesses.map(({ title }) => title)).toEqual(['a.system.md']);
  const tokens = countTokens('You are a planner. Be brief.') + countTokens('Book without asking.');
  expect(rows).toMatchObject([{ label: 'a.system.md', tokens: [tokens] }]);
});

test('a skill has the cost of its body, and names the skill that it competes with', () => {
  const same = 'Use when asked for times of high water.';
  const { row } = tableFor('.dsh/skills/tides/SKILL.md', {
    '.dsh/skills/almanac/SKILL.md': skill('almanac', same),
    '.dsh/skills/moon/SKILL.md': skill('moon', 'Use when asked for sunrise or the moon.'),
    '.dsh/skills/tides/SKILL.md': skill('tides', same),
  });
  expect(row('.dsh/skills/tides/SKILL.md')?.competesWith).toBe('almanac');
  expect(row('.dsh/skills/almanac/SKILL.md')?.competesWith).toBe('tides');
  expect(row('.dsh/skills/moon/SKILL.md')?.competesWith).toBeUndefined();
  expect(row('.dsh/skills/moon/SKILL.md')?.later).toBeGreaterThan(0);
});

test("what a plugin's users get is summed apart from the repository's own files", () => {
  const { totals, row } = tableFor('CLAUDE.md', {
    'preamble.yaml': 'harnesses: [claude-code]\n',
    '.claude-plugin/plugin.json': '{"name": "harbour"}',
    'CLAUDE.md': 'Be plain.',
    'skills/tides/SKILL.md': skill('tides'),
  });
  expect(totals).toEqual([
    { label: 'In this repository', tokens: [countTokens('Be plain.')] },
    { label: 'As installed', tokens: row('skills/tides/SKILL.md')?.tokens },
  ]);
});
