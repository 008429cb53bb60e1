// A new profile of VS Code whose one model is the mock, and a window on it.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { buildSync } from 'esbuild';
import { chromium } from 'playwright-core';
import { findProgram } from '../../editor/programs';
import { DUMMY_KEY, type Launch, type LaunchContext } from '../driver';
import { writeJson } from '../probe';
import { Refusal } from '../refusal';
import type { Answer, Task } from './vscode-extension';

const POLL_MS = 300;

function writeProfile(profile: string, mockUrl: string): void {
  writeJson(join(profile, 'User/settings.json'), {
    'workbench.startupEditor': 'none',
    'workbench.reduceMotion': 'on',
    'git.enabled': false,
    'telemetry.telemetryLevel': 'off',
  });
  const model = {
    id: 'mock',
    name: 'Mock',
    url: `${mockUrl}/v1/chat/completions`,
    toolCalling: true,
    vision: false,
    maxInputTokens: 128_000,
    maxOutputTokens: 4096,
  };
  writeJson(join(profile, 'User/chatLanguageModels.json'), [
    {
      name: 'Mock',
      vendor: 'customendpoint',
      apiKey: DUMMY_KEY,
      apiType: 'chat-completions',
      models: [model],
    },
  ]);
  const extension = join(profile, 'extensions/preamble.recorder-1.0.0');
  writeJson(join(extension, 'package.json'), {
    publisher: 'preamble',
    name: 'recorder',
    version: '1.0.0',
    engines: { vscode: '^1.100.0' },
    main: 'main.js',
    activationEvents: ['onStartupFinished'],
  });
  buildSync({
    entryPoints: [fileURLToPath(new URL('vscode-extension.ts', import.meta.url))],
    outfile: join(extension, 'main.js'),
    format: 'cjs',
    platform: 'node',
  });
}

function findBrowser(): string {
  const browser =
    process.env.CHROME_PATH ?? findProgram('chromium', 'chromium-browser', 'google-chrome');
  if (browser) return browser;
  throw new Refusal('VS Code needs Chromium. Put it on the PATH, or name it in CHROME_PATH.');
}

/** Starts code-server on the working folder, and sends one message to its chat. */
export function chatInWindow(
  { modules, node, mockUrl, scratch, workspace }: LaunchContext,
  asked: Omit<Task, 'answerFile'>,
): Launch {
  const executablePath = findBrowser();
  const profile = join(scratch, 'profile');
  const task: Task = { ...asked, answerFile: join(scratch, 'answer.json') };
  writeProfile(profile, mockUrl);
  return {
    command: [
      ...[node, join(modules, 'code-server/out/node/entry.js')],
      ...['--auth', 'none', '--bind-addr', '127.0.0.1:0', '--config', join(profile, 'config.yaml')],
      ...['--user-data-dir', profile, '--extensions-dir', join(profile, 'extensions')],
      ...['--disable-telemetry', '--disable-update-check', '--disable-workspace-trust'],
    ],
    env: {
      EXTENSIONS_GALLERY: '{}',
      RECORD_TASK: JSON.stringify(task),
      NODE_COMPILE_CACHE: join(modules, '..', 'compiled'),
    },
    async converse(signal, output) {
      let origin: string | undefined;
      while (!(origin = /listening on (http:\/\/127\.0\.0\.1:\d+)/.exec(output())?.[1]))
        await sleep(POLL_MS, undefined, { signal });
      const env = { HOME: scratch, PATH: '/usr/bin:/bin' };
      const args = ['--disable-gpu'];
      const browser = await chromium.launch({ executablePath, env, args, timeout: 0 });
      try {
        const page = await browser.newPage({ viewport: { width: 900, height: 600 } });
        const query = new URLSearchParams({ folder: workspace.cwd });
        await page.goto(`${origin}/?${query}`, { waitUntil: 'commit', timeout: 0 });
        while (!existsSync(task.answerFile)) await sleep(POLL_MS, undefined, { signal });
      } finally {
        await browser.close();
      }
      const { refusal, failure }: Answer = JSON.parse(readFileSync(task.answerFile, 'utf8'));
      if (failure !== undefined) console.error(failure);
      return refusal;
    },
  };
}
