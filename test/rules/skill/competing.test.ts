import { expect, test } from 'vitest';
import { at, skill } from '../../support/workspace';
import { check, TIDES } from '../check';

test('variants that each repeat a subject of their own do not compete', () => {
  const about = (subject: string) =>
    `当用户要分析${subject}健康数据、识别${subject}问题模式、评估${subject}健康状况时使用。支持与营养、慢性病、用药等其他健康数据的关联分析。`;
  const rules = (other: string) =>
    check({
      '.agents/skills/a/SKILL.md': skill('a', about('皮肤')),
      '.agents/skills/b/SKILL.md': skill('b', about(other)),
    }).rules;
  expect([rules('口腔'), rules('皮肤')]).toEqual([[], ['skill/competing', 'skill/competing']]);
});

const besideTides = (description: string) =>
  check({
    [TIDES]: skill('tides', 'Use when asked for times of high water.'),
    '.agents/skills/almanac/SKILL.md': skill('almanac', description),
  });

test('both of two like descriptions are marked, and each links to the other', () => {
  const { found, all } = besideTides('Use when asked for times of high water.');
  expect(found).toEqual(
    Array(2).fill('skill/competing warning [dsh,codex] «Use when asked for times of high water.»'),
  );
  const pair = [at('.agents/skills/almanac/SKILL.md'), at(TIDES)];
  expect(all.map(({ at, related }) => [at.path, related[0]!.at.path])).toEqual([
    pair,
    pair.toReversed(),
  ]);
});

test.each([
  ['Else use tide-chart, not tide-list.', 'Else use tide-list, not tide-chart.', 0],
  ['For a chart see `tide-chart`, a list.', 'For a list see `tide-list`, a chart.', 0],
  ['Covers tide-list and tide-chart.', 'Covers tide-list and tide-chart.', 2],
  ['A tide list or chart.', 'A tide chart or list.', 2],
])('two that end in "%s" and "%s" have %i findings', (one, other, count) => {
  const text = 'Use when asked for times of high water at a port on a date.';
  const { rules } = check({
    '.agents/skills/tide-list/SKILL.md': skill('tide-list', `${text} ${one}`),
    '.agents/skills/tide-chart/SKILL.md': skill('tide-chart', `${text} ${other}`),
  });
  expect(rules.filter((rule) => rule === 'skill/competing')).toHaveLength(count);
});

test('another subject does not compete', () => {
  expect(besideTides('Use when asked for sunrise or the moon.').found).toEqual([]);
});
