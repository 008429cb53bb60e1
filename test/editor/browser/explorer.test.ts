// The Explorer view, the status bar and the tabs that are about a whole project, with two folders.
import { execFileSync } from 'node:child_process';
import path from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { commitAll, gitIn } from '../../support/repository';
import { skill } from '../../support/workspace';
import { writeTree } from '../scratch';
import { openWorkbench, type Workbench } from '../workbench';

const CONFIG = { 'preamble.yaml': 'harnesses: [dsh]\n' };
const SKILLS = Array.from({ length: 257 }, (_, index) => `chart-${index}`);
const REF_FIELD = 'Saved files, compared with';

let workbench: Workbench;
let harbour: string;
beforeAll(async () => {
  workbench = await openWorkbench({
    home: { '.dsh/AGENTS.md': 'Be brief.\n' },
    prepare({ root }) {
      const charts = path.join(root, 'charts');
      harbour = path.join(root, 'harbour');
      writeTree(charts, {
        ...CONFIG,
        ...Object.fromEntries(SKILLS.map((name) => [`.dsh/skills/${name}/SKILL.md`, skill(name)])),
        '.dsh/skills/winds/skill.md': skill('winds'),
      });
      writeTree(harbour, { ...CONFIG, 'AGENTS.md': 'Mind the tide.\n', 'README.md': 'Read.\n' });
      [charts, harbour].forEach(commitAll);
      gitIn(harbour, 'branch', 'base');
      writeTree(harbour, { 'AGENTS.md': 'Mind the wind.\n' });
      gitIn(harbour, 'commit', '-qam', 'Wind');
      const folders = [{ path: 'charts' }, { path: 'harbour' }];
      writeTree(root, { 'both.code-workspace': JSON.stringify({ folders }) });
      return { workspace: path.join(root, 'both.code-workspace') };
    },
  });
});
afterAll(() => workbench?.close());

const view = () =>
  workbench.page.locator('.pane', {
    has: workbench.page.locator('.pane-header .title', { hasText: /^Preamble\b/ }),
  });
const verdict = () => workbench.webview.locator('.verdict').first().innerText();
const statusBar = () => workbench.page.locator('.statusbar-item', { hasText: 'Prompt: ' });

/** The rows in sight from the top, each as its label and description. */
function rows() {
  return view()
    .locator('.monaco-list-row')
    .evaluateAll((all) =>
      all
        .sort((a, b) => Number(a.dataset.index) - Number(b.dataset.index))
        .map((row) =>
          [...row.querySelectorAll('.label-name, .label-description')]
            .map(({ textContent }) => textContent)
            .join(' ')
            .trim(),
        ),
    );
}

async function filterBy(label: string) {
  await workbench.command('Preamble: Filter Files by Status');
  await workbench.page.getByRole('option', { name: new RegExp(`^${label}\\b`) }).click();
}

/** Kills the language server that runs below this test's own editor, if one does. */
function killServer() {
  const table = execFileSync('ps', ['-eww', '-o', 'pid=,ppid=,args='], { encoding: 'utf8' });
  const processes = [...table.matchAll(/^ *(\d+) +(\d+) (.*)$/gm)];
  const family = new Set([String(process.pid)]);
  for (const parent of family) {
    for (const [, pid, , args] of processes.filter(([, , ppid]) => ppid === parent)) {
      family.add(pid!);
      if (args!.includes('dist/server.js')) process.kill(Number(pid), 'SIGKILL');
    }
  }
}

test('the Explorer counts failures, and leads with them', async () => {
  await view().waitFor();
  await workbench.command('Focus on Preamble View');
  // Folding the folders away leaves the view room for its rows.
  await workbench.page.locator('.pane-header .title', { hasText: 'both (Workspace)' }).click();
  await expect
    .poll(async () => (await rows()).slice(0, 4))
    .toEqual([
      'charts Failures: 1',
      'Skills 258 · Failures: 1',
      'winds .dsh/skills · unseen',
      'chart-0 .dsh/skills',
    ]);
  expect(await view().locator('.pane-header').innerText()).toMatch(/Failures: 1/i);
});

test('the Explorer filters by status', async () => {
  await filterBy('Failures');
  await expect
    .poll(rows)
    .toEqual(['charts Failures: 1', 'Skills 1 · Failures: 1', 'winds .dsh/skills · unseen']);
  await filterBy('loaded');
  await expect.poll(rows).toContain('Skills 257');
  await filterBy('All files');
  await expect.poll(rows).toContain('Skills 258 · Failures: 1');
});

test('the Explorer lists a home file under each project', async () => {
  await view()
    .getByRole('treeitem', { name: /^Skills/ })
    .first()
    .click();
  await expect
    .poll(async () => (await rows()).slice(2))
    .toEqual([
      'Instructions 1',
      'AGENTS.md ~/.dsh',
      'harbour',
      'Instructions 2',
      'AGENTS.md',
      'AGENTS.md ~/.dsh',
    ]);
});

test('with no file open, Reach asks which folder is meant', async () => {
  const { command, page, webview } = workbench;
  await command('View: Close All Editors');
  await command('Preamble: Show Reach Matrix');
  await page.getByRole('option', { name: /^harbour/ }).click();
  await webview.getByText('Project: harbour').waitFor();
  // VS Code locks the panel's group only where it opens beside another, which later tests need.
  await command('View: Close All Editors');
  await page.locator('.tabs-container .tab').waitFor({ state: 'detached' });
});

test('Reach names its project, counts failures, leads with them and filters', async () => {
  const { command, openFile, webview } = workbench;
  await openFile('chart-100/SKILL.md');
  await command('Preamble: Show Reach Matrix');
  await webview.getByText('Project: charts').waitFor();
  expect(await verdict()).toContain('Failures: 1 of 259 files');
  const files = webview.locator('.matrix tbody tr');
  expect(await files.first().innerText()).toMatch(/^winds/);
  expect(await files.first().locator('td.applies .codicon-warning').count()).toBe(1);
  await webview.getByRole('button', { name: 'Show 59 more' }).click();
  await expect.poll(() => files.count()).toBe(259);
  await webview.getByLabel('Filter by status').selectOption({ label: 'Failures (1)' });
  await expect.poll(() => files.count()).toBe(1);
});

test("Verify Last Run with a README active is about the README's project", async () => {
  const { command, openFile, page, webview } = workbench;
  await openFile('README.md');
  await command('Preamble: Verify Last Run');
  await webview.getByText('Project: harbour').waitFor();
  await webview.getByText('No log of a run in').waitFor();
  expect(await page.locator('.tab', { hasText: 'Prompt: ' }).innerText()).toMatch(/^Prompt: dsh/);
});

test("a typed revision goes to the panel's project, and outlives a restart and a reload", async () => {
  const { command, page, webview } = workbench;
  for (const hasText of ['SKILL.md', 'README.md']) {
    await page.locator('.tabs-container .tab', { hasText }).click({ button: 'middle' });
  }
  await webview.getByRole('tab', { name: 'Changes' }).click();
  await command('Preamble: Show Prompt Changes Since a Git Revision');
  await workbench.answer("the model's input in harbour", 'base');
  await expect.poll(verdict).toContain('Changes: 1.');

  await webview.locator('.proof').evaluate((tab) => tab.classList.add('old'));
  await command('Preamble: Restart');
  await webview.locator('.proof:not(.old)').waitFor();
  expect(await webview.getByLabel(REF_FIELD).inputValue()).toBe('base');

  await Promise.all([page.waitForEvent('load'), command('Developer: Reload Window')]);
  await webview.getByText('Project: harbour').waitFor();
  expect(await webview.getByLabel(REF_FIELD).inputValue()).toBe('base');
  expect(await verdict()).toContain('Changes: 1.');
});

test('Changes follows a branch that moves, and is not green with an unsaved edit', async () => {
  const { openFile, page, webview } = workbench;
  gitIn(harbour, 'branch', '-f', 'base', 'HEAD');
  await webview.locator('.verdict .codicon-check').waitFor();
  await openFile('harbour/AGENTS.md');
  await page.keyboard.type('Unsaved. ');
  await expect.poll(verdict).toContain('Unsaved edits are not compared.');
  expect(await webview.locator('.proof .codicon-check').count()).toBe(0);
});

test('with the server down, every view says so and shows no tick', async () => {
  const { webview } = workbench;
  await statusBar().getByText('Prompt: loaded').waitFor();
  const restart = view().getByRole('button', { name: 'Restart' });
  const staysDown = async () => {
    killServer();
    await workbench.page.waitForTimeout(2000);
    return restart.isVisible();
  };
  await expect.poll(staysDown).toBe(true);
  expect(await view().innerText()).toContain('The Preamble server is not running');
  expect(await rows()).toEqual([]);
  expect((await statusBar().innerText()).trim()).toBe('Prompt: unknown');
  expect(await webview.locator('main').innerText()).toContain('server is not running');
  expect(await webview.locator('.codicon-check').count()).toBe(0);
});

test('Restart brings the views back, and the Explorer says that it is loading meanwhile', async () => {
  const texts = await view().evaluateHandle((pane) => {
    const seen: string[] = [];
    const note = () => seen.push(pane.querySelector('.welcome-view')?.textContent ?? '');
    new MutationObserver(note).observe(pane, { childList: true, subtree: true });
    return seen;
  });
  await view().getByRole('button', { name: 'Restart' }).click();
  await expect.poll(rows).toContain('charts Failures: 1');
  const seen = (await texts.jsonValue()).join('\n');
  expect(seen).toContain('Looking for instruction files');
  expect(seen).not.toContain('No instruction file');
  await expect.poll(verdict).toContain('Unsaved edits are not compared.');
});
