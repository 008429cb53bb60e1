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
  expect([rules('口腔'), rules('皮肤')]).toEqual([[], ['skill/competing']]);
});

const besideTides = (description: string) =>
  check({
    [TIDES]: skill('tides', 'Use when asked for times of high water.'),
    '.agents/skills/almanac/SKILL.md': skill('almanac', description),
  });

test('one of two like descriptions is marked, and links to the other', () => {
  const { found, all } = besideTides('Use when asked for times of high water.');
  expect(found).toEqual([
    'skill/competing warning [dsh,codex] «Use when asked for times of high water.»',
  ]);
  expect([all[0]!.at.path, all[0]!.related![0]!.at.path].sort()).toEqual([
    at('.agents/skills/almanac/SKILL.md'),
    at(TIDES),
  ]);
});

test('another subject does not compete', () => {
  expect(besideTides('Use when asked for sunrise or the moon.').found).toEqual([]);
});
