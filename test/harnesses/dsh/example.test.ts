import { readdirSync, readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { expect, it } from 'vitest';
import { memoryWorkspace } from '../../support/workspace';

const EXAMPLE = join(__dirname, '../../../examples/dsh-project');

it('finds the planted faults of the example project, and no others', () => {
  const entries = readdirSync(EXAMPLE, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name))
    .map((path) => [relative(EXAMPLE, path).replaceAll('\\', '/'), readFileSync(path)]);
  const found = memoryWorkspace(Object.fromEntries(entries)).allFindings();
  expect(found.map(({ at, rule }) => `${at.path} ${rule}`).sort()).toEqual([
    '/repo/.dsh/skills/add-station/SKILL.md skill/name-format',
    '/repo/.dsh/skills/backfill/SKILL.md skill/yaml',
    '/repo/.dsh/skills/chart-snapshots/SKILL.md skill/trigger-first',
    '/repo/AGENTS.md instructions/budget',
    '/repo/home/.dsh/AGENTS.md instructions/budget',
    '/repo/home/.dsh/cordis.patch.yml section/overridden',
    '/repo/home/.dsh/skills/release/SKILL.md skill/shadowed',
    '/repo/ingest/AGENTS.md instructions/budget',
  ]);
});
