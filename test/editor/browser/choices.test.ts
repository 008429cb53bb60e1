import { afterAll, beforeAll, expect, test } from 'vitest';
import { panelControls, textOf } from '../panel-controls';
import { openWorkbench, type Workbench } from '../workbench';

const DEEP = 'services/forecast/models';
const FILES = {
  'guide.system.md': `---
variables: {persona: a harbour pilot, formal: False}
scopes: {night: }
---
<!-- section: persona -->
You are <<persona>>. Answer briefly, and mind the
sandbar at dusk.

<!-- section: tone when=formal -->
Use full titles.

<!-- section: lights scope=night -->
Name each beacon.
`,
  'typo.system.md': '---\nvariables: {city: Oslo}\n---\nYou are in <<cty>>.\n',
  '.agents/skills/charts/SKILL.md':
    '---\nname: charts\ndescription: Use when asked for a chart.\n---\nDraw the isobath.\n',
  [`${DEEP}/AGENTS.md`]: 'Forecasts run hourly.\n',
};

let workbench: Workbench;
let panel: Workbench['webview'];
const { channel, pick, cursorPosition, highlighted, show, choose, reload, unfoldSetUp } =
  panelControls(() => workbench);
const title = () => textOf(workbench.page.locator('.tab .label-name', { hasText: 'Prompt: ' }));
const button = (name: string) => panel.getByRole('button', { name, exact: true });
const untitled = () => workbench.page.locator('.monaco-editor[data-uri^="untitled:"] .view-lines');
const untitledText = () =>
  expect.poll(async () => (await untitled().innerText()).replace(/\s+/g, ' '));

beforeAll(async () => {
  workbench = await openWorkbench({
    copyOf: 'examples/dsh-project',
    files: FILES,
    settings: { 'workbench.hover.delay': 3_600_000 },
    viewport: { width: 1120, height: 900 },
  });
  panel = workbench.webview;
  await workbench.openFile('guide.system.md');
  await workbench.page.getByRole('button', { name: 'Open Prompt Preview' }).click();
  await panel.locator('.part').first().waitFor();
});
afterAll(() => workbench?.close());

test('a switch that is `False` is off, and sections that are off are no losses', async () => {
  await show('guide.system.md', 'Answer briefly');
  expect(await panel.getByRole('switch', { name: 'formal' }).isChecked()).toBe(false);
  expect(await panel.locator('.codicon-warning').count()).toBe(0);
  await panel.getByRole('switch', { name: 'formal' }).click();
  await panel.locator('.part.loaded', { hasText: 'Use full titles.' }).waitFor();
  expect(await panel.getByRole('switch', { name: 'formal' }).isChecked()).toBe(true);
  await button('Take back the value of formal').click();
  await panel.getByRole('switch', { name: 'formal', checked: false }).waitFor();
});

test('a variable with a default can be tried as empty', async () => {
  await show('guide.system.md', 'Answer briefly');
  await panel.locator('#variable-persona').fill('');
  await textOf(channel('system')).toContain('You are . Answer');
  await button('Take back the value of persona').click();
  await textOf(channel('system')).toContain('You are a harbour pilot.');
  expect(await panel.locator('#variable-persona').inputValue()).toBe('a harbour pilot');
});

test('a word that is double-clicked is the one that is copied', async () => {
  const { page } = workbench;
  await page.context().grantPermissions(['clipboard-read']);
  await show('guide.system.md', 'sandbar');
  const line = panel.locator('.line', { hasText: 'sandbar' });
  await line.dblclick({ position: { x: 12, y: 8 }, delay: 60 });
  // Longer than a single click takes to move the focus.
  await page.waitForTimeout(1500);
  await page.keyboard.press('Control+c');
  await expect.poll(() => page.evaluate(() => navigator.clipboard.readText())).toBe('sandbar');
});

test('keys lead to the source from a match across a line end, and from a passage', async () => {
  await show('guide.system.md', 'sandbar');
  await button('Find').click();
  const field = panel.getByRole('textbox', { name: 'Find' });
  await field.fill('the sandbar');
  await highlighted('current-match').toBe('the\nsandbar');
  await field.press('Control+Enter');
  await cursorPosition().toBe('Ln 6, Col 47');
  await field.press('Escape');
  await panel.locator('.passage', { hasText: 'Name each beacon.' }).press('Enter');
  await cursorPosition().toBe('Ln 13, Col 1');
});

test('an export is complete once its fields are filled, and they are kept', async () => {
  await show('guide.system.md', 'sandbar');
  await button('Export…').click();
  await panel.getByRole('combobox', { name: 'Format' }).selectOption('anthropic');
  await textOf(panel.locator('.export .notices')).toContain('lacks model');
  await panel.getByRole('textbox', { name: 'Model' }).fill('small');
  await panel.getByRole('textbox', { name: 'Message' }).fill('When is high tide?');
  await panel.getByRole('textbox', { name: 'Max tokens' }).fill('300');
  await textOf(panel.locator('.export .notices')).toBe('');
  await button('Export').click();
  await untitledText().toMatch(/"model": "small", "max_tokens": 300,.*When is high tide/);
  await workbench.command('View: Revert and Close Editor');

  await show('typo.system.md', 'You are in');
  await show('guide.system.md', 'sandbar');
  await workbench.command('Preamble: Export Prompt');
  await choose(/Export the prompt as/, 'OpenAI Chat');
  await untitledText().toMatch(/"model": "small", "max_completion_tokens": 300,/);
  await workbench.command('View: Revert and Close Editor');
});

test('a prompt with an error is not exported', async () => {
  await show('typo.system.md', 'You are in');
  await button('Export…').click();
  await textOf(panel.locator('.export .notice.error')).toMatch(/cannot be exported.*cty/);
  expect(await button('Export').isDisabled()).toBe(true);
  await workbench.command('Preamble: Export Prompt');
  await choose(/Export the prompt as/, 'Text');
  await textOf(workbench.page.locator('.notification-toast')).toMatch(/cannot be exported.*“cty”/);
  expect(await untitled().count()).toBe(0);
  await workbench.command('Notifications: Clear All Notifications');
});

test("find unfolds a skill's body", async () => {
  await show('web/AGENTS.md', 'web/AGENTS.md');
  await button('Find').click();
  await panel.getByRole('textbox', { name: 'Find' }).fill('isobath');
  await highlighted('current-match').toBe('isobath');
  await workbench.page.keyboard.press('Escape');
});

test('in a narrow panel, each picker has room for its longest choice', async () => {
  await show(`${DEEP}/AGENTS.md`, 'Forecasts run hourly.');
  await unfoldSetUp();
  expect(await panel.locator('body').evaluate(() => innerWidth)).toBeLessThanOrEqual(400);
  const shortfalls = await panel.locator('.picker select').evaluateAll((selects) =>
    selects.map((select) => {
      const { clientWidth } = select;
      select.style.width = 'max-content';
      const shortfall = select.clientWidth - clientWidth;
      select.style.width = '';
      return Math.max(0, shortfall);
    }),
  );
  expect(shortfalls).toEqual([0, 0, 0, 0, 0, 0]);
});

test('picks outlive other files, other harnesses, closing the panel and a reload', async () => {
  await show('guide.system.md', 'sandbar');
  await pick('Scope', 'night');
  await title().toBe('Prompt: guide.system.md · night');
  await show('ingest/AGENTS.md', 'ingest/AGENTS.md');
  await pick('Preset', 'ptc');
  await title().toBe('Prompt: dsh · web · ptc · ingest');
  await workbench.openFile('web/AGENTS.md');
  await title().toBe('Prompt: dsh · web · ptc · web');
  await pick('Harness', 'Codex');
  await title().toBe('Prompt: Codex · web');
  await pick('Working folder', 'ingest');
  await title().toBe('Prompt: Codex · ingest');

  await workbench.page.locator('.tab', { hasText: 'Prompt: ' }).click({ button: 'middle' });
  await workbench.openFile('guide.system.md');
  await workbench.command('Preamble: Open Prompt Preview');
  await title().toBe('Prompt: guide.system.md · night');
  await workbench.openFile('web/AGENTS.md');
  await title().toBe('Prompt: Codex · ingest');
  await reload();
  await textOf(panel.locator('h1')).toBe('Codex · ingest');
  await pick('Harness', 'dsh');
  await title().toBe('Prompt: dsh · web · ptc · ingest');
  await button('Show a prompt that has it').click();
  await title().toBe('Prompt: dsh · web · ptc · web');
});

test('Verify Last Run with a README active leaves the prompt as it is', async () => {
  await show('web/AGENTS.md', 'web/AGENTS.md');
  const label = await panel.locator('h1').textContent();
  await workbench.openFile('README.md');
  await workbench.command('Preamble: Verify Last Run');
  await panel.getByRole('tab', { name: 'Last run', selected: true }).waitFor();
  await title().toBe(`Prompt: ${label}`);
});
