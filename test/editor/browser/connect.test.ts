import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { writeTree } from '../scratch';
import { openWorkbench, PATIENCE, type Workbench } from '../workbench';

const SETTINGS = '{\n  "theme": "dark"\n}\n';

let workbench: Workbench;
beforeAll(async () => {
  workbench = await openWorkbench({
    files: {
      'CLAUDE.md': `## Tests\n\n${'Run the slow tests last.\n'.repeat(20)}\n## Style\n\nUse tabs.\n`,
    },
    home: { '.claude/settings.json': SETTINGS },
    open: 'CLAUDE.md',
  });
});
afterAll(() => workbench?.close());

test('a heading moves its section into a skill', async () => {
  const { command, page, scratch } = workbench;
  await page.locator('.statusbar').getByText('Prompt:').waitFor();
  const action = page.locator('.action-widget').getByText('Move “Tests” into a skill');
  // The menu closes when another extension registers its actions, which it may do late.
  await vi.waitFor(
    async () => {
      await page.keyboard.press('Escape');
      await command('Refactor...');
      await action.waitFor({ timeout: 20_000 });
    },
    { timeout: PATIENCE },
  );
  await page.keyboard.press('Enter');
  await page.locator('.view-lines').getByText('slow tests').first().waitFor({ state: 'hidden' });
  const skill = path.join(scratch.folder, '.claude/skills/tests/SKILL.md');
  await expect
    .poll(() => fs.existsSync(skill) && fs.readFileSync(skill, 'utf8'))
    .toContain('slow tests');
});

test('an agent is connected after a question, its hook works, and it can be undone', async () => {
  const { command, page, scratch } = workbench;
  const settings = () => fs.readFileSync(path.join(scratch.home, '.claude/settings.json'), 'utf8');
  const answer = async (name: string) => {
    await command('Preamble: Connect or Disconnect an Agent');
    await page.locator('.quick-input-list .monaco-list-row', { hasText: 'Claude Code' }).click();
    const dialog = page.locator('.monaco-dialog-box');
    await dialog.getByText('preamble-hook').waitFor();
    await dialog.getByRole('button', { name, exact: true }).click();
  };
  await answer('Connect');
  await expect.poll(settings).toContain('preamble-hook');

  const file_path = '.claude/skills/tides/SKILL.md';
  writeTree(scratch.folder, {
    [file_path]: '---\nname: Tide_Table\ndescription: Use when sailing.\n---\n',
  });
  const output = execFileSync(
    'sh',
    ['-c', JSON.parse(settings()).hooks.PostToolUse[0].hooks[0].command],
    {
      input: JSON.stringify({ cwd: scratch.folder, tool_input: { file_path } }),
      env: scratch.env,
    },
  );
  expect(String(output)).toContain('[skill/name-format]');

  await answer('Disconnect');
  await expect.poll(settings).toBe(SETTINGS);
});
