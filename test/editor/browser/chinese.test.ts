import { afterAll, beforeAll, expect, test } from 'vitest';
import { skill } from '../../support/workspace';
import { openWorkbench, type Workbench } from '../workbench';

const SKILL = '.dsh/skills/tide-chart/SKILL.md';

let workbench: Workbench;
beforeAll(async () => {
  workbench = await openWorkbench({
    files: { [SKILL]: skill('Tide_Chart') },
    open: SKILL,
  });
  // A language pack sets this. Without one, VS Code's own words stay English.
  await workbench.page.addInitScript("globalThis._VSCODE_NLS_LANGUAGE = 'zh-tw'");
  await workbench.page.reload();
});
afterAll(() => workbench?.close());

test("commands, the panel and findings follow the editor's language", async () => {
  const { page, command, webview } = workbench;
  await command('Preamble: 開啟提示詞預覽');
  await expect.poll(() => webview.getByRole('tab').allInnerTexts()).toContain('檔案');
  await webview.getByText('dsh 收不到技能').waitFor();
  await webview.locator('.group button').first().click();
  await webview.getByText('工具使用說明', { exact: true }).waitFor();

  await command('Problems: Focus on Problems View');
  await page.locator('.markers-panel').getByText('dsh 將略過此技能：').waitFor();
});
