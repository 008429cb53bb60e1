import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { codeServerEnv, PROFILE_ARGS } from '../../scripts/editor/code-server';
import { hasWorkbench, openWorkbench, REPOSITORY } from '../editor/workbench';
import { PROJECT, succeed } from './support';

let vsix: string;
beforeAll(async () => {
  vsix = path.join(fs.mkdtempSync(path.join(os.tmpdir(), 'preamble-')), 'preamble.vsix');
  await succeed(`npm run package -- --out "${vsix}"`, REPOSITORY);
});
afterAll(() => fs.rmSync(path.dirname(vsix), { recursive: true }));

test('the .vsix is under 3 MB', () => {
  expect(fs.statSync(vsix).size).toBeLessThan(3_000_000);
});

test('the .vsix works in a clean editor', async () => {
  expect(hasWorkbench(), 'code-server and Chromium are on the PATH').toBe(true);
  const { page, webview, command, openFile, close } = await openWorkbench({
    files: PROJECT,
    open: '.dsh/skills/tide-chart/SKILL.md',
    extensions: [],
    prepare({ profile, env }) {
      const args = [...PROFILE_ARGS, '--install-extension', vsix];
      execFileSync('code-server', args, { cwd: profile, env: codeServerEnv(env) });
    },
  });
  onTestFinished(close);
  await command('Problems: Focus on Problems View');
  await page.locator('.markers-panel').getByText('skill/name-format').waitFor();
  await openFile('AGENTS.md');
  await command('Preamble: Open Prompt Preview');
  await expect.poll(() => webview.locator('body').textContent()).toContain('Moor at berth 4.');
});
