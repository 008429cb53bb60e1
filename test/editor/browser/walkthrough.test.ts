import { afterAll, beforeAll, expect, test } from 'vitest';
import { panelControls, textOf } from '../panel-controls';
import { openWorkbench, type Workbench } from '../workbench';

let workbench: Workbench;
const { choose } = panelControls(() => workbench);

beforeAll(async () => {
  workbench = await openWorkbench({
    files: { 'AGENTS.md': 'Heights are in metres.\n' },
    settings: { 'workbench.hover.delay': 3_600_000 },
    viewport: { width: 2400, height: 900 },
  });
  await workbench.openFile('AGENTS.md');
  await workbench.page.getByText('Prompt: loaded').waitFor();
  await workbench.command('Welcome: Open Walkthrough');
  await choose(/Select a walkthrough/, 'Get Started with Preamble');
});
afterAll(() => workbench?.close());

/** Opens a step, sees its picture, and presses its button. */
async function take(title: string, action: string) {
  const { page } = workbench;
  const step = page.locator('.getting-started-step', { hasText: title });
  await step.locator('.step-title').click();
  await expect
    .poll(async () => {
      const titles = page.frames().map((frame) => frame.locator('body > svg').count());
      return (await Promise.allSettled(titles)).some(
        (each) => each.status === 'fulfilled' && each.value > 0,
      );
    })
    .toBe(true);
  await step.getByRole('button', { name: action, exact: true }).click();
  return step;
}

test('each step has a picture, and a button that does its job and ticks it off', async () => {
  const { page } = workbench;
  const done = () => expect.poll(() => page.locator('.getting-started-step .complete').count());
  const panel = page
    .frameLocator('iframe.webview.ready[src*="extensionId=preamble"]')
    .frameLocator('#active-frame');

  await take('See what the model receives', 'Open Prompt Preview');
  await textOf(panel.locator('main')).toContain('Heights are in metres.');
  await done().toBe(1);

  await take('Follow an override', 'Show Reach Matrix');
  await textOf(panel.locator('table')).toContain('AGENTS.md');
  await done().toBe(2);

  await take('Find what gets lost', 'Check Workspace');
  await done().toBe(3);

  await take('Write a skill that loads', 'New Skill');
  await textOf(page.locator('.quick-input-title')).toMatch(/New Skill/i);
  await page.keyboard.press('Escape');
  await done().toBe(4);
});
