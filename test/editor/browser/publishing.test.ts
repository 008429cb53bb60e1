import { afterAll, beforeAll, expect, test } from 'vitest';
import { panelControls } from '../panel-controls';
import { writeTree } from '../scratch';
import { openWorkbench, type Workbench } from '../workbench';

let workbench: Workbench;
beforeAll(async () => {
  workbench = await openWorkbench({
    copyOf: 'examples/plugin',
    open: 'skills/tide-times/SKILL.md',
  });
});
afterAll(() => workbench?.close());

test('a published skill is shown as installed, with its step, its cost and its reach', async () => {
  const { command, webview } = workbench;
  await command('Preamble: Open Prompt Preview');
  await webview.getByText('Added by this step').waitFor();
  await panelControls(() => workbench).unfoldSetUp();
  expect(await webview.getByRole('switch', { name: 'As installed' }).isChecked()).toBe(true);
  await webview.getByRole('tab', { name: 'Files' }).click();
  await webview.getByRole('row', { name: /^tide-times .*loaded \d+/ }).waitFor();
  await webview.getByText('2 skills, as installed').waitFor();
});

test("a finding stays in Problems beside VS Code's own, and when its tab goes to the background", async () => {
  const { command, openFile, page, scratch } = workbench;
  writeTree(scratch.folder, {
    '.github/instructions/md.instructions.md':
      '---\napplyTo:\n  - "**/*.md"\n---\nSee `commands/arrivals.mdx`.\n',
  });
  await openFile('md.instructions.md');
  await command('Problems: Focus on Problems View');
  const problems = page.locator('.markers-panel');
  await problems.getByText('reference/path').waitFor();
  await problems.getByText("The 'applyTo' attribute must be a string").waitFor();
  await problems.getByText('scope/key').waitFor();
  await openFile('skills/tide-times/SKILL.md');
  // Longer than a change of diagnostics takes to show.
  await page.waitForTimeout(1000);
  expect(await problems.getByText('scope/key').count()).toBe(1);
});
