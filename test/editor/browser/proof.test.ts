import fs from 'node:fs';
import path from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { commitAll, gitIn } from '../../support/repository';
import { panelControls } from '../panel-controls';
import { writeTree } from '../scratch';
import { openWorkbench, REPOSITORY, type Workbench } from '../workbench';

const FIXTURE = path.join(REPOSITORY, 'test/fixtures/logs/codex/loaded');
const SKILL = '.agents/skills/tides/SKILL.md';

let workbench: Workbench;
beforeAll(async () => {
  workbench = await openWorkbench({
    open: SKILL,
    prepare({ folder, home, root }) {
      const { files } = JSON.parse(fs.readFileSync(`${FIXTURE}.json`, 'utf8'));
      for (const [name, text] of Object.entries<string>(files)) {
        if (name.includes('.git/')) continue;
        writeTree(root, { [name.replace(/^repo/, path.basename(folder))]: text });
      }
      commitAll(folder);
      const log = fs
        .readFileSync(`${FIXTURE}.jsonl`, 'utf8')
        .replaceAll('/workspace/repo', folder)
        .replaceAll('/workspace/home', home);
      const withoutLoad = log.split('\n').slice(0, 12).join('\n');
      writeTree(home, { '.codex/sessions/rollout-1.jsonl': withoutLoad });
      writeTree(home, { '.codex/sessions/rollout-2.jsonl': log });
      writeTree(folder, {
        'AGENTS.md': '# Harbour\n\nRun the linter.\n'.padEnd(32_760, 'Mind the tide.\n'),
      });
    },
  });
});
afterAll(() => workbench?.close());

const rowOf = (name: string, label: string) =>
  workbench.webview.locator('.report-row', { hasText: name }).filter({ hasText: label });

test('Verify Last Run shows each difference as a diff, and brings the lens', async () => {
  const { command, page, webview } = workbench;
  await command('Preamble: Verify Last Run');
  await rowOf('tides', 'listed, loaded').waitFor();
  await rowOf('currents', 'listed, not loaded').waitFor();
  expect(await webview.locator('.report h3').first().textContent()).toMatch(/^Differences/);
  const removed = webview.locator('.patch .deleted');
  expect(await removed.allTextContents()).toContain('-Run the tests before each commit.');
  await page
    .locator('.codelens-decoration', { hasText: 'loaded in 1 of the last 2 runs' })
    .waitFor();
  expect(await webview.locator('main').textContent()).not.toContain('hello');
});

test('a placeholder unfolds to the text of the run', async () => {
  const { webview } = workbench;
  await webview.getByRole('tab', { name: 'Prompt' }).click();
  await panelControls(() => workbench).pick('Harness', 'Codex');
  await webview.locator('.headline', { hasText: 'Codex' }).waitFor();
  const folded = webview.locator('.group').getByRole('button', { expanded: false });
  while ((await folded.count()) > 0) await folded.first().click();
  const logged = webview.locator('.part.vendor', { hasText: 'bundled skills' }).locator('.logged');
  await logged.getByText(/^From the run of 2026-12-2/).click();
  expect(await logged.locator('.logged-text').innerText()).toContain('- imagegen:');
});

test('the diff command shows a file that another pushed out', async () => {
  const { answer, command, page, webview } = workbench;
  await command('Preamble: Show Prompt Changes Since a Git Revision');
  await answer('Since which branch, tag or commit?');
  const lost = rowOf('web/AGENTS.md', 'lost (truncated)');
  expect(await lost.textContent()).toContain('The file itself has not changed.');

  await webview.getByLabel('Saved files, compared with').fill('nowhere');
  await page.keyboard.press('Enter');
  expect(await webview.locator('.proof .notice').textContent()).toContain(
    'nowhere is not a commit',
  );
});

test('a skill whose file was renamed is lost, with the reason', async () => {
  const { page, scratch, webview } = workbench;
  const folder = path.join(scratch.folder, '.agents/skills/currents');
  await webview.getByLabel('Saved files, compared with').fill('HEAD');
  await page.keyboard.press('Enter');
  fs.renameSync(path.join(folder, 'SKILL.md'), path.join(folder, 'skill.md'));
  await rowOf('skill currents', 'must be named SKILL.md').first().waitFor();
});

test.each([
  'Show Prompt Changes Since a Git Revision',
  'Export Prompt',
  'Compare',
  'Filter Files by Status',
  'New Skill',
])('the question of %s stays when the panel takes the focus', async (title) => {
  const { command, page } = workbench;
  const question = page.locator('.quick-input-widget');
  await command(`Preamble: ${title}`);
  await question.locator('input:not([aria-label*="name of a command"])').waitFor();
  // Below the longest list.
  const { x, y, height } = (await page.locator('iframe.webview.ready:visible').boundingBox())!;
  await page.mouse.click(x + 10, y + height - 20);
  expect(await page.evaluate(() => document.activeElement?.tagName)).toBe('IFRAME');
  // Longer than a question takes to go.
  await page.waitForTimeout(1000);
  expect(await question.isVisible()).toBe(true);
  await question.locator('input').press('Escape');
});

test('a run whose folder is gone says so, and blames no file above it', async () => {
  const { scratch, webview } = workbench;
  gitIn(scratch.folder, 'clean', '-fq');
  gitIn(scratch.folder, 'checkout', '.');
  fs.rmSync(path.join(scratch.folder, 'web'), { recursive: true });
  await webview.getByRole('tab', { name: 'Last run' }).click();
  await webview.getByText('which is gone. Only what it sent').waitFor();
  const differences = webview.locator('.report section').first().locator('.name');
  await expect.poll(() => differences.allTextContents()).toEqual(['no file']);
});

test('no older run stands in for a newest one that cannot be read', async () => {
  const { scratch, webview } = workbench;
  const header = { type: 'session', version: 99, id: 'new', cwd: scratch.folder };
  writeTree(scratch.home, { '.dsh/sessions/a/b/session.jsonl': `${JSON.stringify(header)}\n` });
  await webview.getByText('has format version 99').waitFor();
  expect(await webview.locator('.report').count()).toBe(0);
});
