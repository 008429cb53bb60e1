// One colon makes a skill vanish, and the fix brings it back.
import { setTimeout as pause } from 'node:timers/promises';
import type { Workbench } from '../../test/editor/workbench';
import type { Frame } from './recording';

const CLIP = { x: 0, y: 35, width: 1440, height: 400 };
const KEY_MS = 90;
const READING_MS = 2500;

export async function typing({ openFile, page, webview }: Workbench): Promise<Frame[]> {
  const frames: Frame[] = [];
  const hold = async (ms: number): Promise<void> => {
    await pause(Math.min(ms, 1000) + 200);
    frames.push({ png: await page.screenshot({ clip: CLIP, scale: 'css' }), ms });
  };
  await openFile('.dsh/skills/release/SKILL.md');
  await webview.getByText('ships it to staging').first().waitFor();
  for (const key of [
    'Control+Home',
    'ArrowDown',
    'ArrowDown',
    'ArrowDown',
    'ArrowDown',
    'ArrowLeft',
  ]) {
    await page.keyboard.press(key);
  }
  await page.mouse.move(300, 600);
  await hold(1200);
  for (const character of ' Note: ask first.') {
    await page.keyboard.type(character);
    await hold(KEY_MS);
  }
  await page.locator('.squiggly-error').first().waitFor();
  await hold(READING_MS);
  await page.keyboard.press('Control+.');
  await page.locator('.action-widget').first().waitFor();
  await hold(1500);
  await page.keyboard.press('Enter');
  await page.locator('.squiggly-error').first().waitFor({ state: 'detached' });
  await hold(READING_MS);
  return frames;
}
