// A keystroke's whole way in a real editor: workbench, extension host, server and back to the page.
import { setTimeout as pause } from 'node:timers/promises';
import { hasWorkbench, openWorkbench } from '../../test/editor/workbench';
import { ms, percentile, type Row } from './measure';
import { generatedSkills, LONG_INSTRUCTIONS } from './workspaces';

const WARM_UP = 20;
const KEYSTROKES = 200;
const BETWEEN_KEYS = 150;
const START_UP_MS = 15_000;

/** Each notes its times in `window.times`. They are text, since they run in the browser. */
const NOTE_KEYS = `times = []; addEventListener('keydown', () => times.push(Date.now()), true)`;
const NOTE_TEXT = `times = []; new MutationObserver(() => {
  const text = document.querySelector('[data-channel="instructions"]').textContent;
  const typed = /(Q*)Run the tests/.exec(text)[1].length;
  while (times.length < typed) times.push(Date.now());
}).observe(document.body, { subtree: true, childList: true, characterData: true })`;

export async function keystrokeToPanel(): Promise<Row[]> {
  const what = 'the same, to the text on the page, in code-server and Chromium';
  const target = 'within 100 ms';
  if (!hasWorkbench()) return [{ what, measured: 'needs both', target, holds: false }];
  const skills = generatedSkills(1000).map(([name, text]) => [
    `.agents/skills/${name}/SKILL.md`,
    text,
  ]);
  const { page, webview, command, openFile, close } = await openWorkbench({
    files: { ...Object.fromEntries(skills), 'AGENTS.md': LONG_INSTRUCTIONS },
    settings: { 'editor.quickSuggestions': { other: 'off' } },
  });
  try {
    await openFile('AGENTS.md');
    await command('Preamble: Open Prompt Preview');
    await webview.locator('.part').first().waitFor();
    await openFile('AGENTS.md');
    await pause(START_UP_MS);
    const panel = await (await webview.locator('body').elementHandle())?.ownerFrame();
    if (!panel) throw new Error('The panel has no page.');
    await Promise.all([page.evaluate(NOTE_KEYS), panel.evaluate(NOTE_TEXT)]);
    const keys = 'Q'.repeat(WARM_UP + KEYSTROKES);
    await page.keyboard.type(keys, { delay: BETWEEN_KEYS });
    await webview.getByText(`${keys}Run the tests`).first().waitFor({ state: 'attached' });
    const pressed = await page.evaluate<number[]>('times');
    const shown = await panel.evaluate<number[]>('times');
    const delays = shown.map((time, index) => time - (pressed[index] ?? NaN)).slice(WARM_UP);
    const p95 = percentile(delays, 0.95);
    const measured = `${ms(p95)} (median ${ms(percentile(delays, 0.5))})`;
    return [{ what, measured, target, holds: p95 < 100 }];
  } finally {
    await close();
  }
}
