// Cursor cannot be recorded. These hold Preamble to what the loader of its SDK was read to do.
import { describe, expect, test } from 'vitest';
import { start } from '../support/harness';
import { renderInMemory } from '../support/cases';
import { skill } from '../support/workspace';

const RULE = '.cursor/rules/a.mdc';
const cursor = (files, setup?) => start('cursor', files, setup);

/** What reading these files adds to the conversation. */
function afterReading(files, ...read) {
  const inRepo = Object.entries(files).map(([path, text]) => [`repo/${path}`, text]);
  const args = read.flatMap((path) => ['--read', path]);
  const probe = { harness: 'cursor', files: Object.fromEntries(inRepo), cwd: 'repo', args };
  return renderInMemory(probe).channels.later;
}

describe('a rule', () => {
  test.each([
    ['Be brief.\n', 'it has no frontmatter.'],
    ['---\nalwaysApply: true\nBe brief.\n', 'never closed'],
  ])('%j is dropped, with a finding', (text, words) => {
    const { statuses, findings } = cursor({ [RULE]: text });
    expect(statuses[RULE]).toBe('dropped');
    expect(findings(RULE).map(({ message }) => String(message))).toEqual([
      expect.stringContaining(words),
    ]);
  });

  test('without frontmatter is sent once it is fixed', () => {
    const fixed = cursor({ [RULE]: 'Be brief.\r\n' }).fixed();
    expect(fixed).toBe('---\r\nalwaysApply: true\r\n---\r\nBe brief.\r\n');
    expect(cursor({ [RULE]: fixed }).text('instructions')).toBe('Be brief.');
  });

  test.each([
    '\n---\nalwaysApply: true\n---\nA.',
    '\ufeff---\r\nalwaysApply: true\r\n---\r\nA.',
    '---\nalwaysApply: true # x\n---\nA.',
    '---\nalwaysApply:true\nglobs: *.ts\n---\nA.',
    '---\nalwaysApply: false\nalwaysApply: true\n---\nA.',
  ])('%j is always sent', (text) => {
    const run = cursor({ [RULE]: text });
    expect([run.text('instructions'), run.marks(RULE)]).toEqual(['A.', []]);
  });

  test.each(['"true"', "'true'", 'True'])('with `alwaysApply: %s` is not', (value) => {
    const { statuses, marks, fixed } = cursor({
      [RULE]: `---\nalwaysApply: ${value} # x\n---\nA.`,
    });
    expect(statuses[RULE]).toBe('on-demand');
    expect(marks(RULE)).toEqual([['scope/key', 'warning', value]]);
    expect(fixed()).toBe('---\nalwaysApply: true # x\n---\nA.');
  });

  test.each([
    ['*.ts # only these', 'src/a.ts'],
    ['\n  - "*.tsx"\n  - src/', 'src/a.ts'],
    ['{./lib,./src}/*.ts', 'src/a.ts'],
    ['{a,b,c,d,e}{a,b,c,d,e}{a,b,c,d,e}.ts', 'eee.ts'],
    ['*/*/*/*-*.*', 'a/b/c/d-e.ts'],
  ])('with the globs %j is sent for %s alone', (globs, path) => {
    const files = { [RULE]: `---\nglobs: ${globs}\n---\nA.`, [path]: '' };
    expect([afterReading(files, path), afterReading(files, 'b.py')]).toEqual(['A.', null]);
    expect(cursor(files).marks(RULE)).toEqual([]);
  });
});

describe('instruction files', () => {
  test('CLAUDE.local.md is sent', () => {
    const { text, marks } = cursor({ 'CLAUDE.local.md': 'Mine.' });
    expect([text('instructions'), marks('CLAUDE.local.md')]).toEqual(['Mine.', []]);
  });

  test('those of every folder above are sent, and their rules', () => {
    const files = {
      '/AGENTS.md': 'Outside.',
      'AGENTS.md': 'Top.',
      [RULE]: '---\nalwaysApply: true\n---\nRule.',
      'app/AGENTS.md': 'App.',
    };
    const { text } = cursor(files, { cwd: 'app' });
    expect(text('instructions')).toBe('Outside.\n\nRule.\n\nTop.\n\nApp.');
  });

  test('.cursorrules is sent from the top of the repository alone', () => {
    const files = { '.cursorrules': 'Top.', 'app/.cursorrules': 'App.' };
    expect(cursor(files, { cwd: 'app' }).text('instructions')).toBe('Top.');
  });

  test('one is cut at 102,400 bytes', () => {
    const { text, part, marks } = cursor({ 'AGENTS.md': 'x'.repeat(120_001) });
    expect(part('AGENTS.md').text.bytes).toBe(102_400);
    expect(text('instructions')).toMatch(/x\n\n\[truncated: AGENTS.md is 117 KB;/);
    expect(marks('AGENTS.md')).toContainEqual([
      'instructions/budget',
      'warning',
      expect.anything(),
    ]);
  });

  test.each([
    ['at the limit', 'x'.repeat(102_400), 'loaded', 102_400],
    ['whose CRs are past it', 'x\r\n'.repeat(51_200), 'loaded', 102_400],
    ['in Chinese', '潮'.repeat(40_000), 'truncated', 102_399],
  ])('one %s', (_, text, status, bytes) => {
    const part = cursor({ 'AGENTS.md': text }).part('AGENTS.md');
    expect([part.status, part.text.bytes]).toEqual([status, bytes]);
  });

  test('a CLAUDE.md equal to AGENTS.md is left out', () => {
    const { statuses } = cursor({ 'AGENTS.md': 'Same.\n', 'CLAUDE.md': '\nSame.\r\n' });
    expect(statuses).toEqual({ 'AGENTS.md': 'loaded', 'CLAUDE.md': 'duplicate' });
  });

  test('a nested copy is left out, unless the other lies beside its folder', () => {
    const files = {
      'AGENTS.md': 'Top.',
      'a/CLAUDE.md': 'Top.',
      'b/AGENTS.md': 'B.',
      'c/AGENTS.md': 'B.',
    };
    expect(afterReading(files, 'a/x', 'b/x', 'c/x', 'b/y')).toBe('B.\nB.');
  });
});

test("a subfolder's CLAUDE.md and skills are discovered", () => {
  const path = 'pkg/.cursor/skills/tides/SKILL.md';
  const files = { 'pkg/CLAUDE.md': 'Nested.', [path]: skill('tides', 'Use for tides.') };
  const { why } = cursor(files);
  expect([why('pkg/CLAUDE.md', '.').status, why(path, '.').status]).toEqual([
    'on-demand',
    'on-demand',
  ]);
  expect(afterReading(files, 'pkg/a.ts')).toBe('Nested.\ntides: Use for tides.');
});

describe('a skill', () => {
  const pathOf = (name) => `.cursor/skills/${name}/SKILL.md`;

  test.each(['build', 'dist'])('in a folder named %s is skipped, with a finding', (name) => {
    const { skills, marks } = cursor({ [pathOf(name)]: skill(name) });
    expect(skills).toEqual([]);
    expect(marks(pathOf(name))).toEqual([['skill/location', 'warning', name]]);
  });

  test("in another's `dist` is passed over", () => {
    const files = { [pathOf('tides')]: skill('tides'), [pathOf('tides/dist')]: skill('tides') };
    expect(cursor(files).statuses).toEqual({ [pathOf('tides')]: 'loaded' });
  });

  test.each([skill('other'), '---\ndescription: Use for tides.\n---\n'])(
    "%j goes by its folder's name",
    (text) => {
      expect(cursor({ [pathOf('tides')]: text }).skills).toEqual(['tides']);
    },
  );

  test.each([
    [1536, 'loaded'],
    [1537, 'truncated'],
  ])('with a description of %i characters is %s', (length, status) => {
    const { statuses, text } = cursor({ [pathOf('a')]: skill('a', 'x'.repeat(length)) });
    expect([statuses[pathOf('a')], text('skills')]).toEqual([status, `a: ${'x'.repeat(1536)}`]);
  });

  test('without a description is not called loaded', () => {
    expect(cursor({ [pathOf('a')]: '---\nname: a\n---\n' }).part(pathOf('a')).status).toBe(
      'not-modelled',
    );
  });
});
