import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { expect, it } from 'vitest';
import { relativePosix } from '../../../server/src/files/paths';
import { memoryWorkspace, ROOT } from '../../support/workspace';
import { dsh } from './setup';
import { IS_WINDOWS } from '../../support/system';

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
  expect(found.map(({ at, rule }) => `${relativePosix(ROOT, at.path)} ${rule}`).sort()).toEqual([
    '.dsh/skills/add-station/SKILL.md skill/name-format',
    '.dsh/skills/backfill/SKILL.md skill/yaml',
    '.dsh/skills/chart-snapshots/SKILL.md skill/trigger-first',
    'AGENTS.md instructions/budget',
    'home/.dsh/.agent-presets/ops/agent.cordis.yml harness/upgrade',
    'home/.dsh/.agent-presets/ops/agent.cordis.yml harness/upgrade',
    'home/.dsh/AGENTS.md instructions/budget',
    'home/.dsh/cordis.patch.yml harness/upgrade',
    'home/.dsh/cordis.patch.yml section/overridden',
    'home/.dsh/settings.yaml harness/upgrade',
    'home/.dsh/skills/release/SKILL.md skill/shadowed',
    'ingest/AGENTS.md instructions/budget',
  ]);
});

// The hashes are of what version 0.1.0 rendered. They hold the working folder's path.
it.skipIf(IS_WINDOWS).each([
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
