import fs from 'node:fs';
import path from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { skill } from '../../support/workspace';
import { openWorkbench, type Workbench } from '../workbench';

const SKILL = '.dsh/skills/tide-chart/SKILL.md';

let workbench: Workbench;
beforeAll(async () => {
  // All of this has to work in Restricted Mode too.
  workbench = await openWorkbench({
    files: { [SKILL]: skill('tide-chart') },
    untrusted: true,
    settings: { 'security.workspace.trust.startupPrompt': 'never' },
  });
});
afterAll(() => workbench?.close());

test("typing a bad name gives a squiggle, which links to the rule's page", async () => {
  const { page, openFile, command, webview } = workbench;
  await openFile(SKILL);
  await page.locator('.view-line', { hasText: 'tide-chart' }).click();
  await page.keyboard.press('End');
  await page.keyboard.type('_X');
  await page.locator('.squiggly-error').first().waitFor();
  await expect.poll(() => page.locator('.view-line').nth(1).textContent()).toMatch(/tide-chart_X/);

  await command('Problems: Focus on Problems View');
  await page.locator('.markers-panel a', { hasText: 'skill/name-format' }).click();
  const heading = webview.locator('h2#skillname-format');
  const top = () => heading.evaluate((element) => Math.abs(element.getBoundingClientRect().top));
  await expect.poll(top).toBeLessThan(100);
});

test('New Skill asks for a name, and leaves the trigger to be typed', async () => {
  const { answer, page, command, scratch } = workbench;
  const widget = page.locator('.quick-input-widget');
  const fillIn = async (question: string, text: string) => {
    await widget.getByText(question).waitFor();
    await widget.locator('input').fill(text);
  };
  await command('Preamble: New Skill');
  await fillIn('What is the skill called?', 'Moorings');
  await fillIn('single hyphens', 'moorings');
  await answer('What is the skill called?');
  await widget.locator('.monaco-list-row', { hasText: 'Read by dsh' }).first().click();

  await page
    .locator('.monaco-editor[data-uri$="moorings/SKILL.md"] .snippet-placeholder')
    .waitFor();
  await page.keyboard.insertText('asked where to moor.');
  await page.keyboard.press('ControlOrMeta+s');
  await expect
    .poll(
      () => fs.readFileSync(path.join(scratch.folder, '.dsh/skills/moorings/SKILL.md'), 'utf8'),
      { timeout: 60_000 },
    )
    .toBe('---\nname: moorings\ndescription: Use when asked where to moor.\n---\n\n# moorings\n\n');
});
