import { describe, expect, it } from 'vitest';
import { start } from '../../support/harness';
import { at, skill } from '../../support/workspace';

const TIDES = '.claude/skills/tides/SKILL.md';
const crowd = Object.fromEntries(
  Array.from({ length: 60 }, (_, n) => [
    `.claude/skills/s${100 + n}/SKILL.md`,
    skill(`s${100 + n}`, 'x'.repeat(900)),
  ]),
);

describe('a skill', () => {
  it('loses the rest of a description to a comment', () => {
    const { part, marks } = start('claude-code', {
      [TIDES]: skill('tides', 'Use when triaging bug #12 and its kin'),
    });
    expect(part(TIDES).skill?.description?.text).toBe('Use when triaging bug');
    expect(marks(TIDES).map(([rule]) => rule)).toEqual(['skill/description-comment']);
  });

  it("loses to the user's own of the same name", () => {
    const { part, faults } = start('claude-code', {
      [TIDES]: skill('tides'),
      [`~/${TIDES}`]: skill('tides', 'Use for my tides.'),
    });
    expect(faults).toEqual([['shadowed', 'warning', 'tides']]);
    expect(part(TIDES).overriddenBy?.at.path).toBe(at(`~/${TIDES}`));
  });

  it.each([
    ['# Tides\n', 'frontmatter', '# Tides'],
    [`\n${skill('tides')}`, 'frontmatter', '\n'],
    [skill('tides', 'Use for a --- b.'), 'frontmatter', '---'],
    [skill('tides', '"Use for "high" tides."'), 'yaml', '"Use for "high" tides."'],
    [skill('tides', '[a, b]'), 'description-missing', '[a, b]'],
    [skill('tides', 'Use.', 'disable-model-invocation: maybe\n'), 'field', 'maybe'],
  ])('is still listed as %j, with a warning', (text, code, marked) => {
    const { faults, skills } = start('claude-code', { [TIDES]: text });
    expect([skills, faults]).toEqual([['tides'], [[code, 'warning', marked]]]);
  });

  it('maps a repaired and escaped description to its source', () => {
    const { part, textAt, causes } = start('claude-code', {
      [TIDES]: skill('tides', 'Use: <a> b'),
    });
    const { text, skill: facts } = part(TIDES);
    expect(text.text).toBe('tides: Use: &lt;a&gt; b');
    expect(textAt(text.locate('tides: '.length)!)).toBe('Use: <a> b');
    expect([facts?.body().text, causes]).toEqual(['Steps.\n', []]);
  });

  it('is cut together with `when_to_use`', () => {
    const text = skill('tides', 'x'.repeat(1530), 'when_to_use: abcdef\n');
    const { part, faults } = start('claude-code', { [TIDES]: text });
    expect(part(TIDES).text.text.slice(-7)).toBe('x - ab…');
    expect(faults).toEqual([['description-cut', 'warning', 'def']]);
  });

  it('may have a reserved name only in the home', () => {
    const path = '.claude/skills/claude-api/SKILL.md';
    expect(start('claude-code', { [path]: skill('claude-api') }).statuses[path]).toBe('dropped');
    expect(start('claude-code', { [`~/${path}`]: skill('claude-api') }).causes).toEqual([]);
  });

  it('needs no frontmatter as a command', () => {
    const { causes, text } = start('claude-code', { '.claude/commands/git/push.md': '# Push\n' });
    expect(causes).toEqual([]);
    expect(text('skills')).toContain('\n- git:push: Push\n');
  });
});

describe('the budget of the list', () => {
  it('gives one cause, on the first skill that loses, with the figures and the doubt', () => {
    const { causes, parts, assembly } = start('claude-code', crowd);
    expect(parts.filter(({ status }) => status === 'truncated')).toHaveLength(35);
    expect(causes).toMatchObject([
      { code: 'catalog-budget', at: { path: at('.claude/skills/s125/SKILL.md') } },
    ]);
    expect(causes[0]!.effect).toContain('35 of 60');
    expect(causes[0]!.reason).toMatch(/60,990 .* 30,000.* 1,000,000 tokens.* past use/);
    expect(assembly.budgets).toMatchObject([{ limit: 30_000, unit: 'characters' }]);
  });

  it("follows the project's window", () => {
    const config = { 'preamble.yaml': 'limits: {window: 500000}' };
    const { assembly } = start('claude-code', { ...crowd, ...config });
    expect(assembly.budgets).toMatchObject([{ limit: 15_000 }]);
    expect(assembly.assumptions?.join()).toContain('500,000 tokens');
  });

  it('is quiet when all fits', () => {
    const env = { SLASH_COMMAND_TOOL_CHAR_BUDGET: '60990' };
    expect(start('claude-code', crowd, { env }).causes).toEqual([]);
  });
});
