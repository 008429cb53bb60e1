// npm run test:editor [-- --desktop] [--grep TEXT] [PART-OF-A-PATH…]
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { runTests } from '@vscode/test-electron';
import { build } from 'esbuild';
import type { Plan } from './host';
import { createScratch, type Scratch } from './scratch';
import { hasWorkbench, openWorkbench, PATIENCE, REPOSITORY } from './workbench';

const OUT = path.join(REPOSITORY, '.cache', 'editor-tests');
const HOST = path.join(OUT, 'host.js');

const { values: flags, positionals: filters } = parseArgs({
  allowPositionals: true,
  options: { desktop: { type: 'boolean' }, grep: { type: 'string' } },
});

function testsIn(kind: 'suite' | 'browser') {
  return fs
    .readdirSync(path.join(import.meta.dirname, kind))
    .filter((name) => name.endsWith('.test.ts'))
    .sort()
    .map((name) => `test/editor/${kind}/${name}`)
    .filter((file) => filters.length === 0 || filters.some((part) => file.includes(part)));
}

async function bundle(tests: string[]) {
  await build({
    entryPoints: ['test/editor/host.ts', ...tests],
    entryNames: '[name]',
    outdir: OUT,
    bundle: true,
    platform: 'node',
    mainFields: ['module', 'main'],
    external: ['vscode', 'mocha'],
    logLevel: 'warning',
  });
  return tests.map((test) => path.join(OUT, `${path.basename(test, '.ts')}.js`));
}

/** Tells the extension host what to run, and returns the file that it will report to. */
function plan(scratch: Scratch, files: string[]) {
  const report = path.join(scratch.root, 'report.txt');
  fs.writeFileSync(report, '');
  const plan: Plan = { files, report, grep: flags.grep, timeout: PATIENCE };
  Object.assign(scratch.env, { PREAMBLE_TEST_PLAN: JSON.stringify(plan) });
  return report;
}

/** Prints the report as it grows. A host that falls silent has failed. */
async function follow(report: string, hasEnded = false) {
  let printed = 0;
  for (let heard = Date.now(); Date.now() - heard < 2 * PATIENCE; await sleep(250)) {
    const text = fs.readFileSync(report, 'utf8');
    if (text.length > printed) heard = Date.now();
    process.stdout.write(text.slice(printed));
    printed = text.length;
    const verdict = /^(PASS|FAIL): .*\n$/m.exec(text)?.[1];
    if (verdict) return verdict === 'PASS';
    if (hasEnded) break;
  }
  console.error('The extension host gave no result.');
  return false;
}

async function inCodeServer(files: string[]) {
  let report = '';
  const workbench = await openWorkbench({
    extensions: [],
    prepare(scratch) {
      report = plan(scratch, files);
      // It also hides notifications, so the browser tests do without it.
      Object.assign(scratch.env, { VSCODE_OPTIONS: 'enable-smoke-test-driver' });
      return { extensionDevelopmentPath: REPOSITORY, extensionTestsPath: HOST };
    },
  });
  return follow(report).finally(workbench.close);
}

async function onDesktop(files: string[]) {
  const scratch = createScratch({});
  const report = plan(scratch, files);
  await runTests({
    extensionDevelopmentPath: REPOSITORY,
    extensionTestsPath: HOST,
    extensionTestsEnv: scratch.env,
    launchArgs: [
      scratch.folder,
      `--user-data-dir=${scratch.profile}`,
      '--disable-extensions',
      '--use-inmemory-secretstorage',
    ],
  });
  return follow(report, true).finally(scratch.remove);
}

function inBrowser(tests: string[]) {
  const vitest = path.join(REPOSITORY, 'node_modules/vitest/vitest.mjs');
  const args = ['run', '--config', 'test/editor/vitest.config.mts', ...tests];
  const grep = flags.grep ? ['-t', flags.grep] : [];
  return spawnSync(process.execPath, [vitest, ...args, ...grep], { stdio: 'inherit' }).status === 0;
}

async function main() {
  const hasCodeServer = !flags.desktop && hasWorkbench();
  const [suite, browser] = [testsIn('suite'), testsIn('browser')];
  if (browser.length > 0 && !hasWorkbench()) {
    console.error(
      'FAIL: test/editor/browser needs code-server and Chromium on the PATH, or CHROME_PATH.\n' +
        'To run the other tests alone: npm run test:editor -- suite/',
    );
    process.exitCode = 1;
    return;
  }
  const results: boolean[] = [];
  if (suite.length > 0) {
    results.push(await (hasCodeServer ? inCodeServer : onDesktop)(await bundle(suite)));
  }
  if (browser.length > 0) results.push(inBrowser(browser));
  if (results.length === 0) console.error('No test ran.');
  process.exitCode = results.length > 0 && results.every(Boolean) ? 0 : 1;
}

void main();
