import { describe, expect, test } from 'vitest';
import { check } from './check';
import { at } from '../support/workspace';
import { CASE_BLIND, whereCaseCounts } from '../support/system';

const filler = (bytes: number) => `${'x'.repeat(bytes - 1)}\n`;

describe('instructions/budget', () => {
  test('two cut points are two findings', () => {
    const { all } = check({ 'AGENTS.md': filler(70_000) });
    expect(all.map(({ rule, harnesses }) => [rule, harnesses])).toEqual([
      ['instructions/budget', ['codex']],
      ['instructions/budget', ['dsh']],
    ]);
    expect(all[0]!.at).toMatchObject({ start: 32_768, end: 69_999 });
  });

  test('the range runs from the first byte lost to the end of its line', () => {
    const { all } = check({ 'AGENTS.md': 'Be brief.\n'.repeat(4000) });
    expect(all[0]!.at).toMatchObject({ start: 32_768, end: 32_769 });
  });

  test('a loss from many folders is one finding that names the first', () => {
    const nested = Object.fromEntries(
      ['a', 'b', 'c'].map((name) => [`${name}/AGENTS.md`, filler(40_000)]),
    );
    const result = check({ 'AGENTS.md': filler(30_000), ...nested }, ['dsh']);
    expect(result.only('instructions/budget').message).toContain(
      'when started in `a` (and in 2 more)',
    );
  });

  test('the range starts at the first byte lost, whatever the script', () => {
    const result = check({ 'AGENTS.md': `${'潮'.repeat(10_922)}ab尾` }, ['codex']);
    expect(result.found).toEqual(['instructions/budget warning [codex] «尾»']);
  });

  test("a team's limit counts the project's chain, and not the home", () => {
    const result = check({
      'preamble.yaml': 'limits: {instructions: 100}',
      '~/.dsh/AGENTS.md': filler(500),
      'AGENTS.md': filler(60),
      'web/AGENTS.md': `${filler(40)}Past.`,
    });
    expect(result.found).toEqual(['instructions/budget warning [dsh,codex] «Past.»']);
  });
});

test('instructions/near-budget is reported once, on the largest file', () => {
  const nested = { 'a/AGENTS.md': 'A.', 'b/AGENTS.md': 'B.' };
  expect(check({ 'AGENTS.md': filler(29_000), ...nested }).found).toEqual([]);
  expect(check({ 'AGENTS.md': filler(30_000), ...nested }).all).toMatchObject([
    {
      rule: 'instructions/near-budget',
      severity: 'info',
      harnesses: ['codex'],
      at: { path: at('AGENTS.md') },
    },
  ]);
});

describe('instructions/overridden', () => {
  test('an override file hides its neighbour', () => {
    const { found } = check({ 'AGENTS.md': 'Use pnpm.', 'AGENTS.override.md': 'Use npm.' }, [
      'codex',
    ]);
    expect(found).toEqual(['instructions/overridden warning [codex] «Use pnpm.»']);
  });

  test.each(['Use pnpm.', '@AGENTS.md\nBe brief.', { symlink: 'AGENTS.md' }])(
    'CLAUDE.md as %j loses nothing',
    (entry) => {
      expect(check({ 'AGENTS.md': 'Use pnpm.', 'CLAUDE.md': entry }).found).toEqual([]);
    },
  );
});

describe('instructions/unseen', () => {
  test.each([...whereCaseCounts('agents.md', 'Agents.md'), 'AGENT.md', '.codex/AGENTS.md'])(
    '%s is moved',
    (path) => {
      const result = check({ [path]: 'Use pnpm.' }, ['dsh', 'codex']);
      expect(result.found).toEqual(['instructions/unseen warning [dsh,codex] «Use pnpm.»']);
      expect(result.fix('instructions/unseen')).toMatchObject({
        movedTo: at('AGENTS.md'),
        left: [],
      });
    },
  );

  test('nothing is moved over another file', () => {
    expect(
      check({ [CASE_BLIND ? 'AGENT.md' : 'agents.md']: 'A.', 'AGENTS.md': 'B.' }).only(
        'instructions/unseen',
      ).fixes,
    ).toEqual([]);
  });

  test("another harness's file names that harness", () => {
    expect(check({ 'GEMINI.md': 'A.' }, ['codex']).only('instructions/unseen').message).toContain(
      'Gemini CLI',
    );
  });

  test.each(['docs/agents.md', 'docs/PROFILE.md', 'docs/SOUL.md'])(
    '%s is a page like any other',
    (path) => {
      expect(check({ [path]: 'About.' }).found).toEqual([]);
    },
  );
});

describe('instructions/import', () => {
  test('a missing path is reported, and backticks settle it', () => {
    const result = check({ 'CLAUDE.md': 'Read @docs/gone.md first.\n' });
    expect(result.found).toEqual(['instructions/import warning [claude-code] «@docs/gone.md»']);
    expect(result.fix('instructions/import')).toMatchObject({
      text: 'Read `@docs/gone.md` first.\n',
      left: [],
    });
  });

  test('a mention is no import in Claude Code', () => {
    expect(check({ 'CLAUDE.md': 'Ask @ada about @types/node, or a@example.com.\n' }).found).toEqual(
      [],
    );
  });
});

test('instructions/stripped: a rule at the top passes for frontmatter', () => {
  const result = check({ 'agent.json': '{}', 'SOUL.md': '---\nBe brief.\n\n---\nBe kind.\n' }, [
    'qwenpaw',
  ]);
  expect(result.rules).toEqual(['instructions/stripped']);
});

test("a harness's broken config is a finding on that file, and the others go on", () => {
  const result = check({ '~/.codex/config.toml': 'a = = 1', 'AGENTS.md': filler(70_000) });
  expect(result.in('~/.codex/config.toml')).toMatchObject([
    { rule: 'harness/config', severity: 'error' },
  ]);
  expect(result.in('AGENTS.md').flatMap(({ harnesses }) => harnesses)).toContain('dsh');
});

test("instructions/near-budget counts the project's own limit too", () => {
  const config = { 'preamble.yaml': 'limits: {instructions: 1000}', '~/.dsh/AGENTS.md': 'Home.' };
  const rulesAt = (bytes: number) => check({ ...config, 'AGENTS.md': filler(bytes) }).rules;
  expect([900, 901, 1001].map(rulesAt)).toEqual([
    [],
    ['instructions/near-budget'],
    ['instructions/budget'],
  ]);
});
