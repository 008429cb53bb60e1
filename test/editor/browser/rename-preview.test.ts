import fs from 'node:fs';
import path from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { skill } from '../../support/workspace';
import { openWorkbench, type Workbench } from '../workbench';

const HEALTH = '.claude/skills/health/SKILL.md';
const NAMING = [
  'Ask the `health` skill.',
  'The `/health` route answers.',
  'Read [berths](docs/berths.md).',
  'Name a file, e.g. `docs/berths.md`.\n',
].join('\n\n');

let workbench: Workbench;
beforeAll(async () => {
  workbench = await openWorkbench({
    open: HEALTH,
    files: { [HEALTH]: skill('health'), 'CLAUDE.md': NAMING, 'docs/berths.md': 'Berths.\n' },
  });
});
afterAll(() => workbench?.close());

const at = (name: string) => path.join(workbench.scratch.folder, name);
const exists = (name: string) => expect.poll(() => fs.existsSync(at(name))).toBe(true);
const line = (hasText: RegExp) =>
  workbench.page.locator('.monaco-editor .view-line', { hasText }).first();

async function savedInstructions() {
  await workbench.command('File: Save All Files');
  return fs.readFileSync(at('CLAUDE.md'), 'utf8');
}

/** Applies the preview as it opens, and gives the lines that were not ticked. */
async function applyPreview(count: number) {
  const preview = workbench.page.locator('.bulk-edit-panel');
  const edits = preview.locator('.monaco-list-row .textedit');
  await expect.poll(() => edits.count()).toBe(count);
  const unticked = [];
  for (const row of await edits.all())
    if (!(await row.locator('.edit-checkbox').isChecked())) unticked.push(await row.innerText());
  await preview.getByRole('button', { name: 'Apply' }).click();
  return unticked;
}

test('the preview of a rename has only the uncertain mention unticked', async () => {
  const { page } = workbench;
  await line(/\/500\schars/).waitFor();
  await line(/name:/).getByText('health', { exact: true }).click();
  await page.keyboard.press('F2');
  await page.locator('.rename-input:focus').fill('uptime');
  await page.keyboard.press('Enter');
  expect(await applyPreview(3)).toEqual([expect.stringContaining('route')]);
  await exists('.claude/skills/uptime');
  await expect.poll(savedInstructions).toBe(NAMING.replace('health', 'uptime'));
});

test('a rename in the Explorer changes the link, and leaves the example unticked', async () => {
  const { page } = workbench;
  const input = page.locator('.explorer-folders-view input:focus');
  await workbench.openFile('docs/berths.md');
  // The editor that has just opened may take the focus back.
  await expect
    .poll(async () => {
      if (await input.isVisible()) return true;
      await workbench.command('File: Reveal Active File in Explorer View');
      await page.locator('.explorer-folders-view .focused', { hasText: 'berths.md' }).press('F2');
      return input.waitFor({ timeout: 10_000 }).then(
        () => true,
        () => false,
      );
    })
    .toBe(true);
  await input.fill('berths (old).md');
  await page.keyboard.press('Enter');
  await page.getByRole('button', { name: 'Show Preview' }).click();
  expect(await applyPreview(2)).toEqual([expect.stringContaining('e.g.')]);
  await exists('docs/berths (old).md');
  await expect
    .poll(savedInstructions)
    .toContain('(docs/berths%20%28old%29.md).\n\nName a file, e.g. `docs/berths.md`');
});
