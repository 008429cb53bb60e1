// The API's rename command puts a move before the edits, so this one goes through the keyboard.
import fs from 'node:fs';
import path from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { openWorkbench, PATIENCE, type Workbench } from '../workbench';

let workbench: Workbench;
beforeAll(async () => {
  workbench = await openWorkbench({
    open: '.agents/skills/tides/SKILL.md',
    files: {
      '.agents/skills/tides/SKILL.md': '---\nname: tides\ndescription: Use when asked.\n---\nGo.\n',
      '.agents/skills/tides/ports.md': 'Ports.',
    },
  });
});
afterAll(() => workbench?.close());

test('renaming a skill renames its folder', async () => {
  const { page, scratch } = workbench;
  await page.locator('.view-line', { hasText: /\/500\schars/ }).waitFor();
  await page.locator('.view-line').getByText('tides', { exact: true }).click();
  await page.keyboard.press('F2');
  await page.locator('.rename-input:focus').fill('tide-chart');
  await page.keyboard.press('Enter');

  const skills = path.join(scratch.folder, '.agents/skills');
  await expect.poll(() => fs.readdirSync(skills), { timeout: PATIENCE }).toEqual(['tide-chart']);
  expect(fs.readdirSync(path.join(skills, 'tide-chart')).sort()).toEqual(['SKILL.md', 'ports.md']);
  await page
    .locator('.monaco-editor[data-uri$="tide-chart/SKILL.md"] .view-line', {
      hasText: /name:\stide-chart/,
    })
    .waitFor();
});
