import { expect, test } from 'vitest';
import { skill } from '../../support/workspace';
import { check, TIDES } from '../check';
import { checkInClaude, GOOD, WHEN_FIELD } from '../inputs';

test.each([
  ['Tides', true, 'tides'],
  ['"TIDES"', true, '"tides"'],
  ['Tide Chart', false, 'tide-chart'],
  ['parseHTMLTides', false, 'parse-html-tides'],
  ['潮汐 v2', false, 'tides'],
])('%s is renamed', (name, safe, better) => {
  const result = check({ [TIDES]: skill(name) });
  expect(result.found).toEqual([`skill/name-format error [dsh] «${name}»`]);
  expect(result.fix('skill/name-format')).toMatchObject({ safe, text: skill(better) });
});

test('a rename onto a name that is taken is not safe', () => {
  const result = check({ [TIDES]: skill('Tides'), '.dsh/skills/tides/SKILL.md': GOOD });
  expect(result.only('skill/name-format').fixes[0]?.safe).toBe(false);
});

test('a long name is an error in Codex alone', () => {
  expect(check({ [TIDES]: skill('a'.repeat(65)) }).only('skill/name-format').harnesses).toEqual([
    'codex',
  ]);
});

test('a name that the harness tolerates is a warning', () => {
  expect(checkInClaude(`name: Tides\n${WHEN_FIELD}`).found).toEqual([
    'skill/name-format warning [claude-code] «Tides»',
  ]);
});
