import { describe, expect, it } from 'vitest';
import { drift, expectationOf } from '../../scripts/record/expectation';
import { observed, REQUESTS } from './requests';

describe('splitting a request', () => {
  it.each([
    ['dsh', ['{ROOT}/repo/web/AGENTS.md'], ['currents', 'tides']],
    ['codex', undefined, ['tides']],
    ['claude-code', ['{ROOT}/repo/a (1).md'], ['tides']],
    ['gemini', ['{ROOT}/home/G.md', '{ROOT}/repo/G.md'], ['tides']],
    ['opencode', ['{ROOT}/repo/AGENTS.md'], ['tides']],
  ])("finds %s's files and the user's own skills", (harness, files, skills) => {
    const { real } = observed(harness);
    expect(real.files).toEqual(files);
    expect(real.entries.map(({ name }) => name)).toEqual(skills);
  });

  it.each([
    ['codex', 'system: developer, skills: developer, instructions: user, message: user'],
    ['opencode', 'system: system, instructions: system, skills: system, message: user'],
    [
      'gemini',
      'system: system, skills: system, instructions: system, context: user, instructions: user, message: user',
    ],
  ])("finds %s's roles in order", (harness, roles) => {
    expect(observed(harness).real.roles.join(', ')).toBe(roles);
  });

  it("ends OpenCode's instructions where the skills begin", () => {
    expect(observed('opencode').real.body).toBe(
      'Instructions from: {ROOT}/repo/AGENTS.md\nBe brief.\n',
    );
  });

  it("expands Codex's short paths", () => {
    expect(observed('codex').real.entries[0].path).toBe('{ROOT}/repo/s/tides/SKILL.md');
  });

  it("finds dsh's budget notice, and a persona with its variable filled in", () => {
    const { real } = observed('dsh');
    expect(real.pieces).toEqual(['Workspace instruction budget 400 bytes: omitted AGENTS.md']);
    expect(real.personas[1]).toBe('You work in {ROOT}/repo/web.');
  });

  it("counts a skill as the user's when it only shares a shipped one's name", () => {
    const { real } = observed('claude-code', (json) =>
      json.replace('- shipped', '- shipped: Mine.'),
    );
    expect(real.entries.map(({ name }) => name)).toEqual(['tides', 'shipped']);
  });
});

describe.each(Object.keys(REQUESTS))('a case saved from %s', (harness) => {
  const { driver, probe, real } = observed(harness);
  const saved = expectationOf(driver, probe, real);

  it("holds the user's text and no vendor prose", () => {
    expect(JSON.stringify(saved)).toContain('Be brief.');
    expect(JSON.stringify(saved)).not.toMatch(/Prose|shipped/);
    expect(saved.skills).toContainEqual({ name: 'tides', path: 'repo/s/tides/SKILL.md' });
  });

  it('does not drift when only the prose changes', () => {
    const reworded = observed(harness, (json) => json.replace('Prose.', 'Other words.'));
    expect(drift(saved, reworded.real)).toEqual([]);
  });

  it.each([
    ['Be brief.', 'Be brief. '],
    ['tides', 'waves'],
    ['"user"', '"developer"'],
  ])('drifts when %j becomes %j', (from, to) => {
    const changed = observed(harness, (json) => json.replaceAll(from, to));
    expect(drift(saved, changed.real)).not.toEqual([]);
  });

  it('drifts when a refusal comes or goes', () => {
    expect(drift(saved, { refusal: 'No.' })).toEqual(['now refuses: No.']);
    expect(drift({ error: true }, real)).toEqual(['no longer refuses']);
  });
});

it('keeps a long text as a hash, which drifts on one byte', () => {
  const long = (end) => observed('codex', (json) => json.replace('brief', 'x'.repeat(5000) + end));
  const { driver, probe, real } = long('a');
  const saved = expectationOf(driver, probe, real);
  expect(JSON.stringify(saved).length).toBeLessThan(500);
  expect(drift(saved, real)).toEqual([]);
  expect(drift(saved, long('b').real)[0]).toContain('another hash');
});
