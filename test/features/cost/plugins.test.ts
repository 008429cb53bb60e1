import { describe, expect, test } from 'vitest';
import { uncheckedOf } from '../../../server/src/features/check/unchecked';
import { costOf } from '../../../server/src/features/cost';
import { whyOf } from '../../../server/src/features/reach';
import { harnessById } from '../../../server/src/harnesses';
import { check, type Entries } from '../../rules/check';
import { at, skill } from '../../support/workspace';

const claude = harnessById('claude-code')!;

function plugin(name: string, count: number): Entries {
  const skills = Array.from({ length: count }, (_, n) => [
    `plugins/${name}/skills/${name}${n}/SKILL.md`,
    skill(`${name}${n}`, `Use when at ${name}${n}. ${'Read the table. '.repeat(29)}`),
  ]);
  const manifest = { [`plugins/${name}/.claude-plugin/plugin.json`]: JSON.stringify({ name }) };
  return { ...manifest, ...Object.fromEntries(skills) };
}

function marketplace(counts: Record<string, number>, more: Entries = {}) {
  const plugins = Object.keys(counts).map((name) => ({ name, source: `./plugins/${name}` }));
  const entries = Object.entries(counts).map(([name, count]) => plugin(name, count));
  const list = { '.claude-plugin/marketplace.json': JSON.stringify({ name: 'sea', plugins }) };
  const result = check(Object.assign(list, ...entries, more), ['claude-code']);
  return { ...result, cost: costOf(result.project, claude, result.project.session(claude)) };
}

describe('a marketplace', () => {
  test("has an installed cost for each plugin, without the repository's own files", () => {
    const own = { 'CLAUDE.md': 'Run the tests.', '.claude/skills/own/SKILL.md': skill('own') };
    const { cost } = marketplace({ ebb: 1, flood: 2 }, own);
    expect(cost.plugins.map(({ name, parts }) => `${name} ${parts.length}`)).toEqual([
      'flood 2',
      'ebb 1',
    ]);
    expect(cost.installed).toEqual(marketplace({ ebb: 1, flood: 2 }).cost.installed);
    expect(cost.installed.tokens).toBe(cost.plugins[0]!.tokens + cost.plugins[1]!.tokens);
    expect(cost.installed.tokens).toBeLessThan(cost.tokens);
  });

  test('is within the budget if each plugin is', () => {
    const { rules, project, cost } = marketplace({ ebb: 35, flood: 35 });
    expect(cost.budgets[0]!.used).toBeGreaterThan(cost.budgets[0]!.limit);
    expect(rules).not.toContain('skill/catalog-budget');
    const path = at('plugins/flood/skills/flood9/SKILL.md');
    expect(whyOf(project, path, undefined, [claude]).harnesses[0]!.status).toBe('loaded');
  });

  test('has a finding in the plugin that is over it', () => {
    const { at: place, message } = marketplace({ ebb: 66, flood: 2 }).only('skill/catalog-budget');
    expect(place.path).toContain('ebb');
    expect(message).toContain('of 66 skills');
  });
});

describe('a SKILL.md in a plugin', () => {
  const MANIFEST = '.claude-plugin/plugin.json';
  const base = { [MANIFEST]: '{"name":"sea","skills":"./more"}', 'skills/a/SKILL.md': skill('a') };

  test('is no skill outside the folders for skills, and the check says so', () => {
    const path = 'src/parts/SKILL.md';
    const { found, project } = check(
      { ...base, 'more/b/SKILL.md': skill('b', 'Use for a berth.'), [path]: 'A piece.' },
      ['claude-code', 'dsh'],
    );
    expect(found).toEqual([]);
    expect(uncheckedOf(new Map([[at(path), project]]), new Map())).toMatchObject([
      { path: at(path) },
    ]);
  });

  test('is judged in a folder that the manifest names', () => {
    const { rules } = check({ ...base, 'more/b/SKILL.md': 'A piece.' }, ['dsh']);
    expect(rules).toContain('skill/frontmatter');
  });

  test.each([
    ['more', base],
    ['skills', { [MANIFEST]: '{"name":"sea"}' }],
    ['skills', { [MANIFEST]: '{"name":"sea","skills":"./skills/"}' }],
  ])('keeps its warning where it lies too deep in %s', (folder, entries) => {
    const deep = { [`${folder}/sea/b/SKILL.md`]: skill('b', 'Use for a berth.') };
    expect(check({ ...entries, ...deep }, ['claude-code']).only('skill/location').severity).toBe(
      'warning',
    );
  });
});
