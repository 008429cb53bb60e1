import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { expect, it } from 'vitest';
import { memoryWorkspace } from '../../support/workspace';
import { dsh } from './setup';

function example(name: string) {
  const folder = join(__dirname, '../../../examples', name);
  const entries = readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name))
    .map((path) => [relative(folder, path).replaceAll('\\', '/'), readFileSync(path)]);
  return Object.fromEntries(entries);
}

it('finds the planted faults of the example project, and no others', () => {
  const found = memoryWorkspace(example('dsh-project')).allFindings();
  expect(found.map(({ at, rule }) => `${at.path} ${rule}`).sort()).toEqual([
    '/repo/.dsh/skills/add-station/SKILL.md skill/name-format',
    '/repo/.dsh/skills/backfill/SKILL.md skill/yaml',
    '/repo/.dsh/skills/chart-snapshots/SKILL.md skill/trigger-first',
    '/repo/AGENTS.md instructions/budget',
    '/repo/home/.dsh/.agent-presets/ops/agent.cordis.yml harness/upgrade',
    '/repo/home/.dsh/.agent-presets/ops/agent.cordis.yml harness/upgrade',
    '/repo/home/.dsh/AGENTS.md instructions/budget',
    '/repo/home/.dsh/cordis.patch.yml harness/upgrade',
    '/repo/home/.dsh/cordis.patch.yml section/overridden',
    '/repo/home/.dsh/settings.yaml harness/upgrade',
    '/repo/home/.dsh/skills/release/SKILL.md skill/shadowed',
    '/repo/ingest/AGENTS.md instructions/budget',
  ]);
});

// The hashes are of what version 0.1.0 rendered.
it.each([
  ['.', {}, '0110b613056a7fd9'],
  ['ingest', {}, '73363c38dcdc36ee'],
  ['web', { preset: 'code' }, '933520844961b2c7'],
  ['.', { profile: 'headless' }, 'dc32dc1d452fbfd6'],
])('renders it in %s with %j as the first release did', (cwd, options, hash) => {
  const { text } = dsh(example('dsh-project'), { cwd, options });
  const all = (['system', 'context', 'instructions', 'skills', 'tools'] as const).map(text);
  expect(createHash('sha256').update(all.join('\n')).digest('hex').slice(0, 16)).toBe(hash);
});

it('the current example has a prefix and a suffix, and no fault', () => {
  const current = dsh(example('dsh-current'));
  expect(current.text('system')).toMatch(
    /maintainer, running .*\n\n\[vendor[^]*\]\n\nThe live timetable/,
  );
  expect(current.allFindings()).toEqual([]);
});
