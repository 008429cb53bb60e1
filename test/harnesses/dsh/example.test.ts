import { readdirSync, readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { expect, it } from 'vitest';
import { relativePosix } from '../../../server/src/files/paths';
import { memoryWorkspace, ROOT } from '../../support/workspace';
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
  expect(found.map(({ at, rule }) => `${relativePosix(ROOT, at.path)} ${rule}`).sort()).toEqual([
    '.dsh/skills/add-station/SKILL.md skill/name-format',
    '.dsh/skills/backfill/SKILL.md skill/yaml',
    '.dsh/skills/chart-snapshots/SKILL.md skill/trigger-first',
    'AGENTS.md instructions/budget',
    'home/.dsh/AGENTS.md instructions/budget',
    'home/.dsh/cordis.patch.yml section/overridden',
    'home/.dsh/skills/release/SKILL.md skill/shadowed',
    'ingest/AGENTS.md instructions/budget',
  ]);
});

it('shows the current release, with a prefix and a suffix', () => {
  const { text, project } = dsh(example('dsh-project'));
  expect(project.session(project.harnesses[0]!).release.version).toBe('0.2.1-rc.2');
  expect(text('system')).toMatch(/on deepseek-flash\.\n\n\[vendor[^]*\]\n\nThis machine can reach/);
});
