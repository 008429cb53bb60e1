import axe from 'axe-core';
import type { Locator } from 'playwright-core';
import { expect } from 'vitest';
import type { Workbench } from './workbench';

export const textOf = (locator: Locator) => expect.poll(() => locator.textContent());

/** What the tests of the panel do and look at. The workbench is there only once they run. */
export function panelControls(workbench: () => Workbench) {
  const body = () => workbench().webview.locator('body');
  async function unfoldSetUp() {
    const line = body().getByRole('button', { name: 'Set-up: ' });
    if ((await line.getAttribute('aria-expanded')) === 'false') await line.click();
  }
  return {
    unfoldSetUp,
    async pick(name: string, label: string) {
      await unfoldSetUp();
      await body().getByRole('combobox', { name }).selectOption({ label });
    },
    channel: (id: string) => body().locator(`[data-channel="${id}"]`),
    cursorPosition: () => textOf(workbench().page.locator('[id="status.editor.selection"]')),
    highlighted: (name: string) =>
      expect.poll(() =>
        body().evaluate((_, name) => [...(CSS.highlights.get(name) ?? [])].join(), name),
      ),
    /** Opens a file, and waits until the panel shows `expected`. */
    async show(file: string, expected: string) {
      await body().getByRole('tab', { name: 'Prompt' }).click();
      await workbench().openFile(file);
      await textOf(body().locator('main')).toContain(expected);
    },
    async choose(placeholder: RegExp, label: string) {
      const { page } = workbench();
      await page.getByPlaceholder(placeholder).fill(label);
      await page.locator('.quick-input-list .focused', { hasText: label }).click();
    },
    /** What axe-core finds, of any impact. */
    async violations() {
      const frame = (await (await body().elementHandle())!.ownerFrame())!;
      await frame.evaluate(axe.source);
      const { violations, passes } = await frame.evaluate(() =>
        (window as unknown as { axe: typeof axe }).axe.run(),
      );
      expect(passes.length).toBeGreaterThan(10);
      return violations.map(
        ({ id, nodes }) => `${id}: ${nodes[0]?.html} ${nodes[0]?.failureSummary}`,
      );
    },
    async reload() {
      const { page, command } = workbench();
      await Promise.all([page.waitForEvent('load'), command('Developer: Reload Window')]);
    },
  };
}
