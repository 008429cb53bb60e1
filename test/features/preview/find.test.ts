import { expect, test } from 'vitest';
import { findIn, sourceOf } from '../../../server/src/features/preview';
import { CUT_BY_CODEX, panelOn } from './support';

function finder(entries: Record<string, string>) {
  const panel = panelOn('AGENTS.md', entries);
  const find = (query: string, isExact = false) => findIn(panel.preview(), { query, isExact });
  const sources = (query: string, isExact = false) =>
    find(query, isExact).matches.map(({ start, end }) =>
      [start, end].map((spot) => panel.textFrom(sourceOf(panel.preview(), spot)!)),
    );
  return { find, sources };
}

test("a skill's body is searched before it is unfolded, but is no part of the exact text", () => {
  const { sources } = finder({
    'AGENTS.md': 'Hi.\n',
    '.dsh/skills/tides/SKILL.md':
      '---\nname: tides\ndescription: Use when.\n---\nRead the (gauge).\n',
  });
  expect(sources('THE (gauge')).toEqual([['Read |the (gauge).', 'Read the (gauge|).']]);
  expect(sources('the (gauge', true)).toEqual([]);
});

test('the body of a skill that only the user can invoke is searched too', () => {
  const { sources } = finder({
    'AGENTS.md': 'Hi.\n',
    '.claude/skills/tides/SKILL.md':
      '---\nname: tides\ndescription: Use when.\ndisable-model-invocation: true\n---\nRead the gauge.\n',
    'preamble.yaml': 'harnesses: [claude-code]\n',
  });
  expect(sources('gauge')).toEqual([['Read the |gauge.', 'Read the gauge|.']]);
});

test.each(['\n', '\r\n', ' \n  '])('a phrase is found across the line end %j', (end) => {
  const { sources } = finder({ 'AGENTS.md': `Mind the${end}sandbar. 注意潮${end}汐变化。\n` });
  expect(sources('the sandbar').map(([start]) => start?.trim())).toEqual(['Mind |the']);
  expect(sources('潮汐').map(([, stop]) => stop?.trim())).toEqual(['汐|变化。']);
  expect(sources('thesandbar')).toEqual([]);
});

test('a word is found across a cut, except in the exact text', () => {
  const { sources } = finder(CUT_BY_CODEX);
  expect(sources('second line')).toEqual([['|Second line.', 'Second line|.']]);
  expect(sources('second line', true)).toEqual([]);
});

test('an empty query finds nothing, and a common one stops at 1,000', () => {
  const { find } = finder({ 'AGENTS.md': 'ß '.repeat(1001) });
  expect(find('').matches).toEqual([]);
  expect(find('ß')).toMatchObject({ matches: { length: 1000 }, hasMore: true });
});
