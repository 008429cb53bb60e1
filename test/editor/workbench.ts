import path from 'node:path';
import { chromium, type Page } from 'playwright-core';
import {
  linkExtension,
  startCodeServer,
  windowUrl,
  type WindowOptions,
} from '../../scripts/editor/code-server';
import { findProgram } from '../../scripts/editor/programs';
import { createScratch, type Scratch, type ScratchOptions } from './scratch';

export const REPOSITORY = path.resolve(import.meta.dirname, '../..');
/** Only a failure waits this long. */
export const PATIENCE = 180_000;

export interface WorkbenchOptions extends ScratchOptions {
  /** A file to open, from the workspace's root. */
  open?: string;
  viewport?: { width: number; height: number };
  deviceScaleFactor?: number;
  /** Leaves workspace trust on, so that the folder opens in Restricted Mode. */
  untrusted?: boolean;
  /** The folders of the extensions to install. By default, this checkout. */
  extensions?: string[];
  /** More flags for code-server. */
  args?: string[];
  /** Runs before the editor starts, and may change what the window opens. */
  prepare?(scratch: Scratch): WindowOptions | void;
}

function findBrowser() {
  return process.env.CHROME_PATH ?? findProgram('chromium', 'chromium-browser', 'google-chrome');
}

export function hasWorkbench() {
  return !!findProgram('code-server') && !!findBrowser();
}

/** A real VS Code workbench in a browser, with this checkout's build as an extension. */
export async function openWorkbench(options: WorkbenchOptions = {}) {
  const { viewport = { width: 1280, height: 800 }, deviceScaleFactor } = options;
  const scratch = createScratch(options);
  for (const folder of options.extensions ?? [REPOSITORY]) linkExtension(scratch.profile, folder);
  const window = {
    folder: scratch.folder,
    openFile: options.open && path.join(scratch.folder, options.open),
    ...options.prepare?.(scratch),
  };
  const trust = options.untrusted ? [] : ['--disable-workspace-trust'];
  const server = await startCodeServer({
    ...scratch,
    args: ['--auth', 'none', ...trust, ...(options.args ?? [])],
  });
  const browser = await chromium.launch({
    executablePath: findBrowser(),
    args: ['--disable-gpu', '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1'],
  });
  const close = async () => {
    await browser.close();
    await server.stop();
    scratch.remove();
  };
  try {
    const context = await browser.newContext({ viewport, deviceScaleFactor });
    context.setDefaultTimeout(PATIENCE);
    const page = await context.newPage();
    await page.goto(windowUrl(server.origin, window));
    await page.locator('.monaco-workbench .statusbar').waitFor();
    return { ...controlsOf(page), page, scratch, close };
  } catch (error) {
    await close();
    throw error;
  }
}

export type Workbench = Awaited<ReturnType<typeof openWorkbench>>;

function controlsOf(page: Page) {
  const widget = page.locator('.quick-input-widget');
  const input = widget.locator('input');
  /** The palette would give the focus back to it late, and take it from what the command opens. */
  const leaveWebview = () =>
    page.evaluate(() => {
      if (document.activeElement?.tagName !== 'IFRAME') return;
      document.querySelector<HTMLElement>('.part.statusbar')!.focus();
    });
  /** The list is not refreshed when a command or file turns up late, so it is asked for again. */
  async function pick(text: string, label: string) {
    const row = page.locator('.quick-input-list .monaco-list-row', { hasText: label }).first();
    const started = Date.now();
    // Each try starts the search anew, so a busy machine needs ever longer ones.
    for (let timeout = 5000; ; timeout *= 1.5) {
      try {
        await leaveWebview();
        await page.keyboard.press('F1');
        await input.fill(text, { timeout: 5000 });
        return await row.click({ timeout });
      } catch (error) {
        if (Date.now() - started > PATIENCE) throw error;
        await page.keyboard.press('Escape');
      }
    }
  }
  return {
    /** Runs a command by its title in the palette. */
    command: (title: string) => pick(`>${title}`, title),
    async openFile(relativePath: string) {
      await pick(relativePath, path.basename(relativePath));
      await page
        .locator(`.monaco-editor.focused[data-uri$="${encodeURI(relativePath)}"]`)
        .waitFor();
    },
    /** Answers an input box. Without a text, it takes the one that is offered. */
    async answer(question: string, text?: string) {
      const asked = widget.getByText(question);
      await asked.waitFor();
      if (text !== undefined) await input.fill(text);
      await input.press('Enter');
      await asked.waitFor({ state: 'hidden' });
    },
    /** The page inside the visible webview. */
    webview: page.frameLocator('iframe.webview.ready:visible').frameLocator('#active-frame'),
  };
}
