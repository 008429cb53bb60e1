// The Explorer view and the status bar, as a new user meets them.
import { afterAll, beforeAll, expect, test } from 'vitest';
import { skill } from '../../support/workspace';
import { openWorkbench, type Workbench } from '../workbench';

let workbench: Workbench;
beforeAll(async () => {
  workbench = await openWorkbench({
    files: {
      'preamble.yaml': 'harnesses: [dsh]\n',
      'AGENTS.md': 'Mind the tide.\n',
      '.dsh/skills/tides/SKILL.md': skill('Tide_Chart'),
    },
    open: 'AGENTS.md',
  });
});
afterAll(() => workbench?.close());

const header = () => workbench.page.locator('.pane-header', { hasText: 'Preamble' });
const rows = () =>
  workbench.page.locator('.pane', { has: header() }).locator('.monaco-list-row').allInnerTexts();

test('the view counts the failures while it is collapsed', async () => {
  await expect.poll(() => header().innerText()).toMatch(/Failures: 1/i);
  expect(await header().getAttribute('aria-expanded')).toBe('false');
});

test('a row gives its folder before its status', async () => {
  await header().click();
  await expect.poll(async () => (await rows()).join()).toMatch(/tides\s*\.dsh\/skills · dropped/);
});

test('the status bar keeps the file while the panel has the focus', async () => {
  const { command, page, webview } = workbench;
  await command('Preamble: Open Prompt Preview');
  await webview.getByRole('tab').first().click();
  await page.locator('[id="status.editor.selection"]').waitFor({ state: 'hidden' });
  await page.locator('.statusbar').getByText('Prompt: loaded').click();
  await page.getByText('Does AGENTS.md reach the model?').waitFor();
  await page.keyboard.press('Escape');
  await command('View: Close All Editors');
  await page.locator('.statusbar').getByText('Prompt: loaded').waitFor({ state: 'hidden' });
});

test('the filter outlives a reload', async () => {
  const { command, page } = workbench;
  await command('Preamble: Filter Files by Status');
  await page.getByRole('option', { name: /^Failures/ }).click();
  await expect.poll(() => header().innerText()).toContain('Filter: Failures');
  await Promise.all([page.waitForEvent('load'), command('Developer: Reload Window')]);
  await expect.poll(async () => (await rows()).join()).toContain('tides');
  expect((await rows()).join()).not.toContain('AGENTS.md');
  expect(await header().innerText()).toContain('Filter: Failures');
});
