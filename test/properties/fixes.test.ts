import fc from 'fast-check';
import { expect, test } from 'vitest';
import { safeFixesOf } from '../../server/src/features/check/fixes';
import { applyEdits } from '../../server/src/model/edits';
import { at, memoryWorkspace } from '../support/workspace';

const PATH = '.agents/skills/tide-chart/SKILL.md';
const WORDS = [
  'tides',
  'a: b',
  '"high"',
  "it's",
  'C:\\sea',
  '潮汐：',
  '😀',
  '[x]',
  '`y`',
  '{z}',
  '&',
  '*',
];

const value = fc.array(fc.constantFrom(...WORDS), { maxLength: 5 });
const skillFile = fc.record({
  bom: fc.constantFrom('', '\ufeff'),
  before: fc.constantFrom('', '', '\n', ' \n\n'),
  afterDashes: fc.tuple(fc.constantFrom('', '', ' ', '\t '), fc.constantFrom('', '', '  ')),
  name: fc.constantFrom('tide-chart', 'Tide_Chart', '"Tide Chart"', 'tideChart', 'Other'),
  description: value.map((words) => ['Use when asked for', ...words].join(' ')),
  hint: value.map((words) => words.join(' ')),
  body: fc.string({ unit: fc.constantFrom('a', ' ', '\n', '---', ': ', '潮', '\t') }),
  eol: fc.constantFrom('\n', '\r\n'),
  harnesses: fc.subarray(['dsh', 'codex', 'gemini', 'opencode'], { minLength: 1 }),
});

test('safe fixes settle, add no finding, and leave all other bytes alone', () => {
  let fixedFiles = 0;
  const property = fc.property(skillFile, (parts) => {
    const { bom, before, afterDashes, name, description, hint, body, eol, harnesses } = parts;
    const saved = (text: string) => text.replaceAll('\n', eol);
    const kept = saved('\n# a comment  \nlicense:   MIT\n');
    const text = [
      bom,
      saved(`${before}---${afterDashes[0]}\nname: ${name}`),
      kept,
      saved(`description: ${description}\nargument-hint: ${hint}\n---${afterDashes[1]}\n${body}`),
    ].join('');
    const { disk, files, findings } = memoryWorkspace({ [PATH]: text }, { harnesses });
    const original = findings(PATH).map(({ rule }) => rule);
    let passes = 0;
    for (let fixes; (fixes = safeFixesOf(findings(PATH))).count > 0; passes++) {
      expect(passes).toBeLessThan(4);
      const file = files.tryRead(at(PATH))!;
      disk.write(
        at(PATH),
        (file.hasBom && !fixes.removeBom ? bom : '') + applyEdits(file.text, fixes.edits),
      );
      files.changed(at(PATH));
    }
    const left = findings(PATH).map(({ rule }) => rule);
    expect(original).toEqual(expect.arrayContaining(left));
    expect(left.length).toBeLessThanOrEqual(original.length - Math.min(passes, 1));

    const fixed = disk.get(at(PATH)) as string;
    expect(fixed).toContain(kept);
    expect(fixed.endsWith(saved(`\n${body}`))).toBe(true);
    expect(fixed.replaceAll(eol, '')).not.toMatch(/[\r\n]/);
    const unquoted = (all: string) => all.replace(/name: .*|["'\s\ufeff]/g, '');
    expect(unquoted(fixed)).toBe(unquoted(text));
    if (passes > 0) fixedFiles++;
  });
  fc.assert(property, { seed: 1, numRuns: 200 });
  expect(fixedFiles).toBeGreaterThan(100);
});
