import { describe, expect, it } from 'vitest';
import { start } from '../../support/harness';
import { at, skill } from '../../support/workspace';

const TIDES = '.gemini/skills/tides/SKILL.md';

describe('a skill', () => {
  it('is not found two folders deep', () => {
    const path = '.gemini/skills/ops/tides/SKILL.md';
    const { skills, marks } = start('gemini', { [path]: skill('tides') });
    expect(skills).toEqual([]);
    expect(marks(path).map(([rule]) => rule)).toEqual(['skill/location']);
  });

  it.each([
    ['# Tides\n', 'frontmatter'],
    ['---\ndescription: Use.\n---\n', 'name-missing'],
    ['---\nname: tides\n---\n', 'description-missing'],
    ['---\nname: tides\ndescription：潮汐\n---\n', 'yaml'],
  ])('is dropped as %j', (text, code) => {
    const { causes, statuses } = start('gemini', { [TIDES]: text });
    expect(statuses[TIDES]).toBe('dropped');
    expect(causes).toMatchObject([{ code, severity: 'error' }]);
  });

  it('is read line by line when its YAML is bad, and from UTF-16', () => {
    const text = skill('tides', 'Use: high\n  and low.');
    for (const saved of [text, Buffer.from(`\ufeff${text}`, 'utf16le').swap16()]) {
      const { part, causes } = start('gemini', { [TIDES]: saved });
      expect(part(TIDES).skill?.description?.text).toBe('Use: high and low.');
      expect([part(TIDES).skill?.body().text, causes]).toEqual(['Steps.', []]);
    }
  });

  it('loses to one of its name in `.agents`', () => {
    const winner = '.agents/skills/other/SKILL.md';
    const { part, faults } = start('gemini', { [TIDES]: skill('tides'), [winner]: skill('tides') });
    expect(part(TIDES).overriddenBy?.at.path).toBe(at(winner));
    expect(faults).toEqual([['shadowed', 'warning', 'tides']]);
  });

  it('links to the setting that switches it off', () => {
    const settings = { '~/.gemini/settings.json': '{"skills": {"disabled": ["TIDES"]}}' };
    const { part, textAt } = start('gemini', { [TIDES]: skill('tides'), ...settings });
    expect(part(TIDES).status).toBe('disabled');
    expect(textAt(part(TIDES).decidedBy!.at)).toBe('"TIDES"');
  });
});

describe('trust', () => {
  const files = { 'GEMINI.md': 'A', [TIDES]: skill('tides'), [`~/${TIDES}`]: skill('tides') };
  const trusting = (rules: object) =>
    start('gemini', { ...files, '~/.gemini/trustedFolders.json': JSON.stringify(rules) });

  it('is stated as an assumption unless a rule gives it', () => {
    expect(trusting({}).assembly.assumptions?.join()).toContain('assumed to be trusted');
    expect(trusting({ '/repo/x': 'TRUST_PARENT' }).assembly.assumptions?.join()).not.toContain(
      'trusted',
    );
  });

  it("leaves only the user's own where it is denied", () => {
    const { statuses, causes } = trusting({ '/': 'TRUST_FOLDER', '/repo': 'DO_NOT_TRUST' });
    expect(statuses).toEqual({
      'GEMINI.md': 'disabled',
      [TIDES]: 'disabled',
      [`~/${TIDES}`]: 'loaded',
    });
    expect(causes).toEqual([]);
  });
});
