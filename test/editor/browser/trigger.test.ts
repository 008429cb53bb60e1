// A skill's cases in the Test Explorer, against a model that a test extension gives to `vscode.lm`.
import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import type { AddressInfo } from 'node:net';
import path from 'node:path';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { skill } from '../../support/workspace';
import { openWorkbench, REPOSITORY, type Workbench } from '../workbench';

const TIDES = '.agents/skills/tides/SKILL.md';
const CASES = '.agents/skills/tides/evals/eval_queries.json';
const WRITTEN = [
  { query: 'When is high water?', should_trigger: true },
  { query: 'Where can I moor at low tide?', should_trigger: true },
  { query: 'Tell me a joke.', should_trigger: false },
];

let workbench: Workbench;
beforeAll(async () => {
  workbench = await openWorkbench({
    extensions: [REPOSITORY, path.join(REPOSITORY, 'test/editor/scripted-model')],
    files: {
      'preamble.yaml': 'harnesses: [dsh]\n',
      'AGENTS.md': 'Mind the tide.\n',
      [TIDES]: skill('tides'),
      [CASES]: JSON.stringify(WRITTEN, undefined, 2),
      '.agents/skills/berths/SKILL.md': skill('berths', 'Use when asked for a berth.'),
      '.vscode/settings.json': JSON.stringify({
        'preamble.test.api': 'openai',
        'preamble.test.model': 'of-the-project',
        'preamble.test.baseUrl': 'no address',
      }),
    },
    home: { '.dsh/AGENTS.md': 'Canary.\n', '.dsh/skills/mine/SKILL.md': skill('mine', 'Canary.') },
    open: TIDES,
  });
});
afterAll(() => workbench?.close());

const textOf = (file: string) => (fs.existsSync(file) ? fs.readFileSync(file, 'utf8') : '');
const sent = () => textOf(path.join(workbench.scratch.root, 'requests.jsonl'));
const cases = () => JSON.parse(textOf(path.join(workbench.scratch.folder, CASES)));
const lens = (hasText: string) => workbench.page.locator('.codelens-decoration a', { hasText });
const row = (hasText: string) =>
  workbench.page.locator('.test-explorer .monaco-list-row', { hasText });
const dialog = () => workbench.page.locator('.monaco-dialog-box');
const option = (name: string) => workbench.page.getByRole('option', { name });

async function runFromExplorer(title: string) {
  await row(title).hover();
  await row(title).getByRole('button', { name: 'Run Test' }).first().click();
}

test("the first run asks for a model, whatever the project's settings say, and then for consent", async () => {
  const { command } = workbench;
  await lens('Run Cases (3)').waitFor();
  await command('Testing: Focus on Test Explorer View');
  await row('tides').locator('.monaco-tl-twistie').click();
  await runFromExplorer('high water');
  await option('Scripted Model').waitFor();
  expect(await option('Unusable Model').count()).toBe(0);
  await option('Scripted Model').click();
  expect(await dialog().innerText()).toMatch(
    /instructions.* go to Scripted Model[^]*Requests: 3\b/,
  );
  await dialog().getByRole('button', { name: 'Cancel' }).click();
  await expect.poll(() => row('high water').getAttribute('aria-label')).toContain('Skipped');
  expect(sent()).toBe('');
});

test('a case runs from the Test Explorer through vscode.lm, with nothing of the home', async () => {
  await runFromExplorer('high water');
  await dialog().getByRole('button', { name: 'Send' }).click();
  await expect.poll(() => row('high water').getAttribute('aria-label')).toContain('Passed');
  await lens('Last run: 1 of 1 passed · 2 not run · Scripted Model').waitFor();
  // Three runs, each of a look around and the load.
  expect(sent().trim().split('\n')).toHaveLength(6);
  expect(sent()).toMatch(/Mind the tide.*Use when asked for a berth/);
  expect(sent()).not.toContain('Canary');
});

test('the lens runs them all, and a failure names the skill that was picked', async () => {
  const { page } = workbench;
  await lens('Last run').click();
  await expect.poll(() => row('I moor').first().getAttribute('aria-label')).toContain('Failed');
  await page
    .getByText(/picked\s“berths”\sin\sits\splace/)
    .first()
    .waitFor();
  await workbench.openFile(TIDES);
  await lens('Last run: 2 of 3 passed').waitFor();
  expect(sent().match(/high water/g)).toHaveLength(6);
});

test('Try a Request shows the pick, and keeps the request as a case', async () => {
  const { answer, page } = workbench;
  await lens('Try a Request…').click();
  await answer('What would a user ask', 'Can I moor here?');
  await page.locator('.notification-toast').getByText('picked “berths” in 3 of 3 runs').waitFor();
  await page.getByRole('button', { name: 'Keep: Should Not Load' }).click();
  await expect
    .poll(cases)
    .toEqual([...WRITTEN, { query: 'Can I moor here?', should_trigger: false }]);
  await row('should not load: Can I moor here?').waitFor();
});

test("a model's refusal is an error, and not a miss", async () => {
  const { answer, command, page } = workbench;
  await command('Preamble: Try a Request…');
  await answer('What would a user ask', 'Is there quota for water?');
  await page.locator('.notification-toast').getByText('The quota is used up.').waitFor();
});

test('of the drafted cases, only those that the author keeps are written', async () => {
  const { command, page } = workbench;
  await command('Preamble: Draft Cases');
  await page.locator('.quick-input-list').getByText('Write a poem on the sea.').click();
  await page.locator('.quick-input-widget').getByRole('button', { name: 'OK' }).click();
  await expect
    .poll(() => cases().slice(4))
    .toEqual([{ query: 'Is the water rising now?', should_trigger: true }]);
  await row('water rising').waitFor();
});

test('a score is marked once the description changes', async () => {
  const { openFile, page } = workbench;
  await openFile(TIDES);
  await page.locator('.view-line', { hasText: 'description:' }).first().click();
  await page.keyboard.press('End');
  await page.keyboard.type(' Or currents.');
  await lens('Before your edit: 2 of 3 passed').waitFor();
});

test('a typed key goes to its endpoint, and into no setting or other file', async () => {
  const { answer, command, page, scratch } = workbench;
  const key = 'sk-typed-0123456789';
  const keys: unknown[] = [];
  const endpoint = http.createServer((request, response) => {
    keys.push(request.headers.authorization);
    response.writeHead(401, { 'content-type': 'application/json' });
    response.end(JSON.stringify({ error: { message: `The key ${key} is unknown.` } }));
  });
  await once(endpoint.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void endpoint.close());
  const address = `http://127.0.0.1:${(endpoint.address() as AddressInfo).port}/v1`;

  await command('Preamble: Choose Model for Skill Tests…');
  await option('OpenAI-compatible').click();
  await answer('What is the base URL?', address);
  await answer('What is the model called', 'local');
  await answer('What is the key?', key);
  await expect
    .poll(() => textOf(path.join(scratch.profile, 'User/settings.json')))
    .toContain('"local"');
  await runFromExplorer('high water');
  expect(await dialog().innerText()).toContain(address);
  await dialog().getByRole('button', { name: 'Send' }).click();
  await expect
    .poll(() => row('high water').first().getAttribute('aria-label'))
    .toContain('Errored');
  expect(keys[0]).toBe(`Bearer ${key}`);

  // The extensions are links to the checkout.
  const written = (folder: string): string[] =>
    fs.readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
      const file = path.join(folder, entry.name);
      return entry.isDirectory() ? written(file) : entry.isFile() ? textOf(file) : [];
    });
  expect(written(scratch.root).filter((text) => text.includes(key))).toEqual([]);
  expect(await page.locator('body').innerText()).not.toContain(key);
});
