import type { Locator } from 'playwright-core';
import { expect } from 'vitest';
import type { Workbench } from './workbench';

export const textOf = (locator: Locator) => expect.poll(() => locator.textContent());

/** What the tests of the panel do and look at. The workbench is there only once they run. */
export function panelControls(workbench: () => Workbench) {
  const body = () => workbench().webview.locator('body');
  return {
    channel: (id: string) => body().locator(`[data-channel="${id}"]`),
    picker: (name: string) => body().getByRole('combobox', { name }),
    cursorPosition: () => textOf(workbench().page.locator('[id="status.editor.selection"]')),
    highlighted: (name: string) =>
      expect.poll(() =>
        body().evaluate((_, name) => [...(CSS.highlights.get(name) ?? [])].join(), name),
      ),
    /** Opens a file, and waits until the panel shows `expected`. */
    async show(file: string, expected: string) {
      await body().getByRole('tab', { name: 'Parts' }).click();
      await workbench().openFile(file);
      await textOf(body().locator('main')).toContain(expected);
    },
    async choose(placeholder: RegExp, label: string) {
      const { page } = workbench();
      await page.getByPlaceholder(placeholder).fill(label);
      await page.locator('.quick-input-list .focused', { hasText: label }).click();
    },
    async reload() {
      const { page, command } = workbench();
      await Promise.all([page.waitForEvent('load'), command('Developer: Reload Window')]);
    },
  };
}
