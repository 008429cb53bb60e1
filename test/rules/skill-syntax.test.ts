import { describe, expect, test } from 'vitest';
import { at, skill } from '../support/workspace';
import { check, TIDES, withFields } from './check';

const GOOD = skill('tides');
const WHEN = 'description: Use when asked for tide times.';
const fields = (text: string, harnesses?: string[]) =>
  check({ [TIDES]: withFields(text) }, harnesses);
const inClaude = (text: string) => check({ '.claude/skills/tides/SKILL.md': withFields(text) });

test.each([
  ['clean', GOOD],
  ['with CRLF', GOOD.replaceAll('\n', '\r\n')],
  ['with blank lines', withFields(`\nname: tides\n\n${WHEN}\n`)],
  ['in Chinese', skill('tides', '当用户询问潮汐时间时使用。')],
  ['with unknown keys', skill('tides', undefined, 'version: 2\npath: x\ndescription_zh: 潮汐\n')],
])('a skill %s has no finding', (_, text) => {
  expect(check({ [TIDES]: text }).found).toEqual([]);
});

describe('skill/frontmatter', () => {
  test('a BOM is a fault only for a harness that trips on it', () => {
    const entries = { [TIDES]: `\ufeff${GOOD}` };
    expect(check(entries, ['dsh']).found).toEqual([]);
    expect(check(entries).found).toEqual(['skill/frontmatter error [codex] «---»']);
    expect(check(entries).fix('skill/frontmatter')).toMatchObject({
      safe: true,
      text: GOOD,
      left: [],
    });
  });

  test.each([`\n\n${GOOD}`, GOOD.replace('---', '---  ')])('stray blanks go safely: %j', (text) => {
    expect(check({ [TIDES]: text }).fix('skill/frontmatter')).toMatchObject({
      safe: true,
      text: GOOD,
      left: [],
    });
  });

  test('text before the block is moved, not lost', () => {
    const { safe, text, left } = check({ [TIDES]: `# Tides\n${GOOD}` }).fix('skill/frontmatter');
    expect([safe, left]).toEqual([false, []]);
    expect(text).toBe(withFields(`name: tides\n${WHEN}`, '# Tides\nSteps.\n'));
  });

  test('an unclosed block is one finding, and is closed at its first blank line', () => {
    const result = check({ [TIDES]: `---\nname: tides\n${WHEN}\n\nSteps.\n` });
    expect(result.found).toEqual(['skill/frontmatter error [dsh,codex] «---»']);
    expect(result.fix('skill/frontmatter').left).toEqual([]);
  });

  test('a missing block is inserted with the line ending of the file', () => {
    const result = check({ [TIDES]: '# Tides\r\n' });
    expect(result.found).toEqual(['skill/frontmatter error [dsh,codex] «# Tides»']);
    expect(result.fix('skill/frontmatter').text).toMatch(
      /^---\r\nname: tides\r\ndescription: .*\r\n---\r\n# Tides/,
    );
  });
});

describe('skill/yaml', () => {
  test.each([
    ['Use for tides: heights.', '"Use for tides: heights."'],
    ['Use for "high": it\'s C:\\tides.', `'Use for "high": it''s C:\\tides.'`],
    ['[Sea] Use for tides.', '"[Sea] Use for tides."'],
    ['Use for tides: bug #12.', '"Use for tides: bug #12."'],
  ])('%s is quoted safely', (value, quoted) => {
    const result = fields(`name: tides\ndescription: ${value}`);
    expect(result.only('skill/yaml').severity).toBe('error');
    expect(result.fix('skill/yaml')).toMatchObject({
      safe: true,
      text: skill('tides', quoted),
      left: [],
    });
  });

  test.each([
    'description: "Use for tides.',
    'description: "Use for "high" tides."',
    'description: Use for tides:\n  heights: all.',
    'description：Use for tides.',
    'description: Use for\n\ttides.',
  ])('%j is repaired only on request', (line) => {
    expect(fields(`name: tides\n${line}`).fix('skill/yaml')).toMatchObject({
      safe: false,
      left: [],
    });
  });

  test('it is a warning where every harness repairs it', () => {
    expect(fields('name: tides\ndescription: Use for tides: all.', ['codex']).found).toEqual([
      'skill/yaml warning [codex] «:»',
    ]);
  });

  test('a repeated key is named', () => {
    expect(fields(`name: tides\n${WHEN}\n${WHEN}`).only('skill/yaml').message).toContain(
      'stands twice',
    );
  });
});

describe('names', () => {
  test.each([WHEN, `name:\n${WHEN}`, `Name: tides\n${WHEN}`, `name: 42\n${WHEN}`])(
    "%j gets the folder's name",
    (text) => {
      const result = fields(text, ['dsh']);
      expect(result.rules).toEqual(['skill/name-missing']);
      expect(result.fix('skill/name-missing')).toMatchObject({ text: GOOD, left: [] });
    },
  );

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
    expect(inClaude(`name: Tides\n${WHEN}`).found).toEqual([
      'skill/name-format warning [claude-code] «Tides»',
    ]);
  });

  test('a name that differs from its folder can go either way', () => {
    const entries = { [TIDES]: skill('tide-chart') };
    expect(check(entries).found).toEqual(['skill/name-folder info [dsh,codex] «tide-chart»']);
    expect(check(entries).fix('skill/name-folder', 0)).toMatchObject({ text: GOOD, left: [] });
    expect(check(entries).fix('skill/name-folder', 1)).toMatchObject({
      movedTo: at('.agents/skills/tide-chart'),
      left: [],
    });
    expect(check({ 'SKILL.md': GOOD }).found).toEqual([]);
  });
});

describe('skill/field', () => {
  test.each([
    ['user_invocable', 'user-invocable'],
    ['user-invokable', 'user-invocable'],
    ['Allowed_Tools', 'allowed-tools'],
  ])('%s is a near miss', (key, meant) => {
    const result = inClaude(`name: tides\n${WHEN}\n${key}: true`);
    expect(result.found).toEqual([`skill/field warning [claude-code] «${key}»`]);
    expect(result.fix('skill/field').text).toContain(`\n${meant}: true`);
  });

  test('a spelling that drops the skill is one error with a fix', () => {
    const result = fields(`name: tides\n${WHEN}\nuserInvocable: true`);
    expect(result.found).toEqual(['skill/field error [dsh] «userInvocable»']);
    expect(result.fix('skill/field').left).toEqual([]);
  });

  test('a bad value is an error where it drops the skill, else a warning', () => {
    const text = `name: tides\n${WHEN}\nuser-invocable: flase`;
    expect(fields(text).found).toEqual(['skill/field error [dsh] «flase»']);
    expect(inClaude(text).found).toEqual(['skill/field warning [claude-code] «flase»']);
    expect(inClaude(text).fix('skill/field').text).toContain('user-invocable: false');
  });
});

test('a slash command needs no fields', () => {
  const entries = {
    '.claude/commands/ship.md': 'Ship it.\n',
    '.claude/commands/undo.md': withFields('description: Undoes the last release.'),
  };
  expect(check(entries).found).toEqual([]);
});
