import { describe, expect, test } from 'vitest';
import { skill } from '../support/workspace';
import { check, TIDES, withFields } from './check';

const CLAUDE = '.claude/skills/tides/SKILL.md';
const described = (value: string, harnesses?: string[], extra = '') =>
  check({ [TIDES]: skill('tides', value, extra) }, harnesses);
const ofLength = (length: number) => 'Use when asked for tides. '.padEnd(length, 'x');

test.each(['name: tides', 'name: tides\ndescription:', 'name: tides\ndescription: [a]'])(
  '%j has no description',
  (text) => {
    const { all } = check({ [TIDES]: withFields(text) });
    expect(all).toMatchObject([
      { rule: 'skill/description-missing', severity: 'error', harnesses: ['dsh', 'codex'] },
    ]);
    expect(check({ [CLAUDE]: withFields(text) }).all).toMatchObject([
      { rule: 'skill/description-missing', severity: 'warning' },
    ]);
  },
);

describe('skill/description-length', () => {
  test('the range is the part past the limit', () => {
    expect(described(ofLength(500)).found).toEqual([]);
    expect(described(`${ofLength(500)}abc`).found).toEqual([
      'skill/description-length warning [dsh] «abc»',
    ]);
  });

  test('white space is collapsed before counting', () => {
    const folded = `>\n  ${ofLength(300)}\n\n\n  ${'y'.repeat(199)}`;
    expect(described(folded).found).toEqual([]);
    expect(described(`${folded}zz`, ['codex']).found).toEqual([
      'skill/description-length warning [codex] «zz»',
    ]);
  });

  test("a higher limit of the project's does not hide a harness's cut", () => {
    const entries = {
      [TIDES]: skill('tides', ofLength(600)),
      'preamble.yaml': 'limits: {description: 900}',
    };
    expect(check(entries, ['codex']).found).toEqual([]);
    expect(check(entries, ['dsh']).rules).toEqual(['skill/description-length']);
  });

  test("the project's limit and a later cut are one finding", () => {
    const { all, textAt } = check({ [CLAUDE]: skill('tides', ofLength(2000)) });
    expect(all).toHaveLength(1);
    expect(textAt(all[0]!.at)).toHaveLength(1500);
    expect(all[0]!.message).toMatch(/limits\.description.*Claude Code will cut/);
  });
});

describe('skill/description-comment', () => {
  test('the swallowed text is marked, and quoting brings it back', () => {
    const result = described('Use to triage bug #12 and its kin');
    expect(result.found).toEqual([
      'skill/description-comment warning [dsh,codex] «#12 and its kin»',
    ]);
    expect(result.fix('skill/description-comment')).toMatchObject({
      text: skill('tides', '"Use to triage bug #12 and its kin"'),
      left: [],
    });
  });

  test.each([
    'Use for C# code.',
    '"Use for bug #12"',
    'Use for tides. # kept short',
    '|\n  Use for bug #12',
  ])('%j loses nothing', (value) => expect(described(value).found).toEqual([]));
});

describe('triggers', () => {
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
      const saved = (value: string) =>
        skill('tides', value, 'license: MIT\n').replaceAll('\n', eol);
      const fixed = check({ [TIDES]: saved(before) }).fix('skill/trigger-first');
      expect(fixed).toMatchObject({ safe: false, text: saved(after), left: [] });
    }
  });

  test('they are warnings in dsh and advice elsewhere', () => {
    expect(described(`${WHAT} ${WHEN}`).found).toEqual([
      `skill/trigger-first warning [dsh,codex] «${WHEN}»`,
    ]);
    expect(described(`${WHAT} ${WHEN}`, ['codex']).found).toEqual([
      `skill/trigger-first info [codex] «${WHEN}»`,
    ]);
    expect(described(WHAT).found).toEqual([`skill/trigger-missing warning [dsh,codex] «${WHAT}»`]);
    expect(described(WHAT, ['codex']).only('skill/trigger-missing').severity).toBe('info');
  });

  test('a trigger that is cut off is a warning anywhere', () => {
    const result = check({ [CLAUDE]: skill('tides', `${`${WHAT} `.repeat(90)}${WHEN}`) });
    expect(result.only('skill/trigger-first')).toMatchObject({ severity: 'warning' });
  });

  test('other languages and skills that only a person invokes are left alone', () => {
    expect(described('Liest die Gezeitentafeln für alle Häfen und zeigt sie an.').found).toEqual(
      [],
    );
    expect(described(WHAT, undefined, 'disable-model-invocation: true\n').found).toEqual([]);
  });

  test('`when_to_use` counts only where it is sent', () => {
    const text = skill('tides', WHAT, 'when_to_use: When asked for tide times.\n');
    expect(check({ [CLAUDE]: text }).found).toEqual([]);
    expect(check({ [TIDES]: text }).rules).toEqual(['skill/trigger-missing']);
  });
});
