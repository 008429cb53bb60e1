import { expect, test } from 'vitest';
import { skill } from '../../support/workspace';
import { check, TIDES } from '../check';
import { CLAUDE } from '../inputs';

const [WHAT, WHEN] = ['Reads tide tables.', 'Use when asked for tide times.'];

test.each([
  [`${WHAT} ${WHEN}`, `${WHEN} ${WHAT}`],
  [`"${WHAT} ${WHEN}"`, `"${WHEN} ${WHAT}"`],
  [`'It''s a table. ${WHEN}'`, `'${WHEN} It''s a table.'`],
  [`>- # note\n    ${WHAT} ${WHEN}`, `>- # note\n    ${WHEN} ${WHAT}`],
  [`|\n  ${WHAT}\n  ${WHEN}`, `|\n  ${WHEN}\n  ${WHAT}`],
  [`>\n  ${WHAT}\n  ${WHEN}`, `>\n  ${WHEN} Reads\n  tide tables.`],
  ['读取潮汐表。当用户询问潮汐时间时使用。', '当用户询问潮汐时间时使用。读取潮汐表。'],
])('the trigger of %j moves to the front in the same style', (before, after) => {
  for (const eol of ['\n', '\r\n']) {
    const saved = (value: string) => skill('tides', value, 'license: MIT\n').replaceAll('\n', eol);
    const fixed = check({ [TIDES]: saved(before) }).fix('skill/trigger-first');
    expect(fixed).toMatchObject({ safe: false, text: saved(after), left: [] });
  }
});

test('a trigger that is cut off is a warning anywhere', () => {
  const result = check({ [CLAUDE]: skill('tides', `${`${WHAT} `.repeat(90)}${WHEN}`) });
  expect(result.only('skill/trigger-first')).toMatchObject({ severity: 'warning' });
});
