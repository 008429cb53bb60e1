import fs from 'node:fs';
import path from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { commitAll, gitIn } from '../../support/repository';
import { skill } from '../../support/workspace';
import { writeTree } from '../scratch';
import { openWorkbench, type Workbench } from '../workbench';

const CLOSED = '.agents/skills/moorings/SKILL.md';
const RENAMED = '.agents/skills/tides/SKILL.md';
const OVERRIDE = 'AGENTS.override.md';

let workbench: Workbench;
beforeAll(async () => {
  workbench = await openWorkbench({
    files: {
      'AGENTS.md': 'Be brief.\n',
      '.agents/skills/tide-chart/SKILL.md': skill('tide-chart'),
      [CLOSED]: skill('Moorings', 'Use when asked for a berth.'),
    },
    settings: { 'workbench.editor.enablePreview': false },
    prepare({ folder }) {
      commitAll(folder);
      gitIn(folder, 'checkout', '-qb', 'topic');
      writeTree(folder, { [OVERRIDE]: 'Be long.\n' });
      const skills = path.join(folder, '.agents/skills');
      fs.renameSync(path.join(skills, 'tide-chart'), path.join(skills, 'tides'));
      commitAll(folder);
    },
  });
});
afterAll(() => workbench?.close());

const problems = () => workbench.page.locator('.markers-panel .marker-message-details-container');
const rules = () => problems().locator('a', { hasText: '/' }).allTextContents();

test('Problems follows a checkout under open tabs, and outlives a reload', async () => {
  const { page, openFile, command, scratch } = workbench;
  for (const name of [RENAMED, OVERRIDE, 'AGENTS.md']) await openFile(name);
  await command('Preamble: Check Workspace');
  await expect
    .poll(rules)
    .toEqual(expect.arrayContaining(['instructions/overridden', 'skill/name-format']));
  expect(await problems().allTextContents()).not.toContainEqual(expect.stringContaining('`'));

  gitIn(scratch.folder, 'checkout', '-q', '-');
  await expect.poll(rules).toEqual(['skill/name-format']);

  await Promise.all([page.waitForEvent('load'), command('Developer: Reload Window')]);
  await command('Problems: Focus on Problems View');
  await expect.poll(rules).toEqual(['skill/name-format']);
});

test('fixing all says when it has nothing to do', async () => {
  const { page, openFile, command } = workbench;
  await openFile('AGENTS.md');
  await command('Preamble: Apply All Safe Fixes');
  await page.locator('.notification-toast', { hasText: 'no safe fix for this file' }).waitFor();
});
