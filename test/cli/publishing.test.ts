import { expect, test } from 'vitest';
import { repository } from '../support/repository';
import { skill } from '../support/workspace';
import { sandbox } from '../support/sandbox';

const MANIFEST = { '.claude-plugin/plugin.json': '{"name":"kit"}' };
const [TIDES, BERTHS] = ['skills/tides/SKILL.md', 'skills/berths/SKILL.md'];
const SKILLS = { [TIDES]: skill('tides'), [BERTHS]: skill('berths', 'Use for a berth.') };
const rulesOf = (files: Record<string, string>) =>
  sandbox(files)
    .json(['check'])
    .findings.map(({ rule, severity }: Record<string, string>) => `${rule} ${severity}`);

test("a published skill is loaded as installed, and an application's misplaced one is unseen", () => {
  const verdict = (files: Record<string, string>) =>
    sandbox(files).json(['why', TIDES, '--harness', 'claude-code']).harnesses[0];
  expect(verdict({ ...MANIFEST, ...SKILLS })).toMatchObject({
    status: 'loaded',
    asInstalled: true,
  });
  expect(verdict(SKILLS)).toMatchObject({ status: 'loaded', asInstalled: true });
  expect(verdict({ ...MANIFEST, [TIDES]: '---\nname: tides\n---\n' })).toMatchObject({
    status: 'dropped',
  });
  expect(verdict({ ...SKILLS, '.claude/skills/own/SKILL.md': skill('own') })).toMatchObject({
    status: 'unseen',
  });
});

test('a plugin that overflows the catalog is told so', () => {
  const many = Array.from({ length: 66 }, (_, index) => [
    `skills/s${index}/SKILL.md`,
    skill(`s${index}`, `Use when at port ${index}. ${'Read the table. '.repeat(29)}`),
  ]);
  expect(rulesOf({ ...MANIFEST, ...Object.fromEntries(many) })).toContain(
    'skill/catalog-budget warning',
  );
});

test('diff fails when a published skill breaks, and shows one that is deleted', () => {
  const repo = repository({ ...MANIFEST, ...SKILLS });
  repo.git('rm', TIDES);
  repo.write(BERTHS, '---\nname: berths\n---\nSteps.\n');
  const { status, stdout } = repo.run('HEAD', '--fail-on-loss');
  expect([status, stdout]).toEqual([1, expect.stringMatching(/tides/)]);
});

test('two skills with one name, and a manifest that is no JSON, are reported', () => {
  expect(rulesOf({ ...SKILLS, [BERTHS]: skill('tides', 'Use for a berth.') })).toContain(
    'skill/shadowed warning',
  );
  expect(rulesOf({ ...SKILLS, '.claude-plugin/plugin.json': '{ bad' })).toContain(
    'plugin/manifest error',
  );
});

test('render mounts only what it is told to, and cost counts it', () => {
  const { json, at } = sandbox({ ...MANIFEST, ...SKILLS });
  const names = (...flags: string[]) =>
    json(['render', '--harness', 'claude-code', ...flags]).skills.map(
      ({ name }: { name: string }) => name,
    );
  expect([names(), names('--install', '.')]).toEqual([[], ['kit:berths', 'kit:tides']]);
  const [cost] = json(['cost', '--harness', 'claude-code']).harnesses;
  expect(cost.parts.map(({ path }: { path: string }) => path)).toEqual([at(TIDES), at(BERTHS)]);
  expect(cost.bytes).toBe(
    'kit:tides: Use when asked for tide times.kit:berths: Use for a berth.'.length,
  );
});

test.each([
  // Copilot CLI can install the plugin too, and fills in no `$ARGUMENTS`.
  ['plugin', [{ rule: 'body/unexpanded', severity: 'info' }]],
  ['agent', []],
])('examples/%s has no warning', (name, findings) => {
  const { json } = sandbox({});
  expect(json(['check', `${process.cwd()}/examples/${name}`]).findings).toMatchObject(findings);
});
