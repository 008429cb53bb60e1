import { afterAll, beforeAll, expect, test } from 'vitest';
import { commitAll, gitIn } from '../../support/repository';
import { writeTree } from '../scratch';
import { openWorkbench, type Workbench } from '../workbench';

let workbench: Workbench;
beforeAll(async () => {
  workbench = await openWorkbench({
    open: 'AGENTS.md',
    prepare({ folder }) {
      writeTree(folder, { 'AGENTS.md': 'Read `src/tides.ts` first.\n', 'src/a.ts': '' });
      commitAll(folder);
      writeTree(folder, { '.git/shallow': gitIn(folder, 'rev-parse', 'HEAD') });
    },
  });
});
afterAll(() => workbench?.close());

test('the status bar and Check Workspace say what a shallow clone leaves unchecked', async () => {
  const { command, page } = workbench;
  await page.locator('.statusbar').getByText('not fully checked').waitFor();
  await command('Preamble: Check Workspace');
  const message = page.locator('.notification-list-item-message', { hasText: 'Files checked' });
  expect(await message.textContent()).toMatch(/Not everything was checked\..*shallow/);
});
