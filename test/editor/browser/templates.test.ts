import fs from 'node:fs';
import path from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { openWorkbench, PATIENCE, type Workbench } from '../workbench';

let workbench: Workbench;
beforeAll(async () => {
  workbench = await openWorkbench({
    open: 'reply.md',
    files: { 'reply.md': 'Greet <<customer>>.\n\nAsk <<customer>>.\n\nThank <<custmer>>.\n' },
  });
});
afterAll(() => workbench?.close());

test('a plain file is offered as a template, then checked and previewed', async () => {
  const { page, scratch, webview } = workbench;
  await page.locator('.squiggly-hint').waitFor({ state: 'attached' });
  expect(await page.locator('.squiggly-info, .squiggly-warning').count()).toBe(0);
  const offer = page.locator('.action-widget', { hasText: 'Treat this file as a template' });
  // The list closes again if the workbench, still starting, takes the focus.
  await expect
    .poll(
      async () => {
        await page.keyboard.press('Escape');
        await page.locator('.view-line', { hasText: 'Greet' }).click({ position: { x: 90, y: 8 } });
        await page.keyboard.press('Control+.');
        return offer.waitFor({ timeout: 5000 }).then(
          () => true,
          () => false,
        );
      },
      { timeout: PATIENCE },
    )
    .toBe(true);
  await page.keyboard.press('Enter');

  const config = path.join(scratch.folder, 'preamble.yaml');
  await expect
    .poll(() => fs.existsSync(config) && fs.readFileSync(config, 'utf8'), { timeout: PATIENCE })
    .toBe('templates: ["reply.md"]\n');
  await page.locator('.squiggly-warning').waitFor({ state: 'attached' });

  await page.locator('.editor-actions .codicon-comment-discussion').click();
  await webview.locator('#variable-customer').fill('Ann');
  await webview.getByText('Greet Ann.').waitFor();

  await webview.getByRole('button', { name: 'Try customer as a list' }).click();
  const list = webview.locator('textarea#variable-customer');
  await list.press('Control+End');
  await list.pressSequentially('\nBo');
  await webview.getByText(/Greet - Ann\s+- Bo\./).waitFor();
});
