import fs from 'node:fs';
import path from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { openWorkbench, PATIENCE, type Workbench } from '../workbench';

let workbench: Workbench;
beforeAll(async () => {
  workbench = await openWorkbench({
    files: { 'CLAUDE.md': 'Run the tests.\n' },
    open: 'CLAUDE.md',
  });
});
afterAll(() => workbench?.close());

test('Choose Agents shows what was detected, and saves the choice', async () => {
  const { command, page, scratch } = workbench;
  await command('Preamble: Choose Agents');
  const rows = page.locator('.quick-input-list .monaco-list-row');
  await rows.filter({ hasText: 'The project has CLAUDE.md.' }).waitFor();
  await rows.filter({ hasText: 'Codex' }).getByRole('checkbox').click();
  await page.locator('.quick-input-widget').getByRole('button', { name: 'OK' }).click();
  const config = path.join(scratch.folder, 'preamble.yaml');
  await expect
    .poll(() => fs.existsSync(config) && fs.readFileSync(config, 'utf8'), { timeout: PATIENCE })
    .toBe('harnesses: [claude-code, codex]\n');
  await command('Problems: Focus on Problems View');
  await page.locator('.markers-panel').getByText('Codex will not get this file').waitFor();
});
