// npm run screenshots: takes the pictures and the recording of docs/images in a real editor.
import fs from 'node:fs';
import { setTimeout as pause } from 'node:timers/promises';
import { openWorkbench, type Workbench } from '../../test/editor/workbench';
import { gifOf } from './recording';
import { typing } from './typing';

const PROJECT = 'examples/dsh-project';
/** Tokens, hints and lenses arrive a moment after the text. */
const SETTLING_MS = 3000;

const SCENES: Record<string, (workbench: Workbench) => Promise<void>> = {
  async panel({ openFile, command, webview, page }) {
    await openFile('.dsh/skills/add-station/SKILL.md');
    await command('Preamble: Open Prompt Preview');
    await webview.locator('.part').first().waitFor();
    await page.locator('.squiggly-error').waitFor();
    await webview.locator('.actions .primary').waitFor();
    await page.mouse.move(300, 500);
  },
  async budget({ openFile, webview, page }) {
    await openFile('ingest/AGENTS.md');
    await webview.getByText('Cut here').waitFor();
    await page.keyboard.press('Control+End');
    await page.mouse.move(500, 50);
  },
  async matrix({ command, webview }) {
    await command('Preamble: Show Reach Matrix');
    await webview.getByRole('row', { name: 'backfill' }).getByRole('button').nth(1).hover();
  },
};

async function main(): Promise<void> {
  const workbench = await openWorkbench({
    copyOf: PROJECT,
    viewport: { width: 1440, height: 720 },
    deviceScaleFactor: 1.25,
    settings: {
      'workbench.colorTheme': 'Default Dark Modern',
      'workbench.hover.delay': 3_600_000,
      'workbench.activityBar.location': 'hidden',
      'editor.cursorBlinking': 'solid',
      'breadcrumbs.enabled': false,
      'editor.minimap.enabled': false,
      'editor.hover.above': false,
      'editor.scrollBeyondLastLine': false,
      // Keeps VS Code's own squiggles on skills out of the pictures.
      'files.associations': { 'SKILL.md': 'markdown' },
    },
  });
  try {
    await workbench.command('View: Toggle Primary Side Bar Visibility');
    for (const [name, arrange] of Object.entries(SCENES)) {
      await arrange(workbench);
      await pause(SETTLING_MS);
      // The title bar names the test's scratch window.
      const clip = { x: 0, y: 35, width: 1440, height: 685 };
      await workbench.page.screenshot({ path: `docs/images/${name}.png`, clip });
    }
    await workbench.webview.getByRole('tab', { name: 'Prompt' }).click();
    fs.writeFileSync('docs/images/typing.gif', gifOf(await typing(workbench)));
  } finally {
    await workbench.close();
  }
}

void main();
