// What a new user sees first, for each kind of file, and the faults that only real keys show.
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { skill } from '../../support/workspace';
import { panelControls, textOf } from '../panel-controls';
import { openWorkbench, type Workbench } from '../workbench';

const VIEWPORT = { width: 1440, height: 900 };
const LONG_LINE = 'Name each beacon that you pass. '.repeat(8);
const FILES = {
  'ferries/preamble.yaml': 'harnesses: [claude-code, cursor]\n',
  'ferries/AGENTS.md': 'Heights are in metres.\n',
  'ferries/web/CLAUDE.md': 'Validate each field.\n',
  'ferries/.claude/agents/review.md': `${skill('review')}You review timetables.\n`,
  'ferries/.claude/skills/sailings/SKILL.md': `${skill('sailings')}Sail from $ARGUMENTS today.\n`,
  'ferries/.claude/skills/fares/SKILL.md': `${skill('fares', 'Use for prices.')}Price $ARGUMENTS.\n`,
  'pilots/preamble.yaml': 'harnesses: [codex]\n',
  'pilots/AGENTS.md': `Board at the buoy.\n\n## Tides\n\n${'Mind the tide.\n'.repeat(2400)}`,
  'gauges/preamble.yaml': 'harnesses: [dsh]\n',
  'gauges/.dsh/skills/tide-chart/SKILL.md': skill('Tide_Chart', 'Use when asked for a chart.'),
  'harbour/.claude-plugin/plugin.json': '{"name": "harbour"}',
  'harbour/skills/berths/SKILL.md': skill('berths', 'Use when a vessel needs a berth.'),
  'guide.system.md': `---\nscopes: {night: }\n---\nYou are a pilot.\n\n<!-- section: lights scope=night -->\n${LONG_LINE}\n`,
  'preamble.yaml': 'templates: [greet.md]\n',
  'greet.md': 'Greet <<customer>> now.\n',
  ...Object.fromEntries(
    ['ferries', 'pilots', 'gauges', 'harbour'].map((name) => [`${name}/.git`, null]),
  ),
};
/** The file, what the headline says of it, and some of its text. */
const CASES = [
  [
    'ferries/AGENTS.md',
    /^Claude Code receives all of AGENTS.md, about \d+ tokens in every request\.$/,
    'Heights are',
  ],
  ['pilots/AGENTS.md', /^Codex cuts AGENTS.md short/, 'Board at the buoy'],
  ['tide-chart/SKILL.md', /^dsh does not receive the skill Tide_Chart\.$/, 'asked for a chart'],
  [
    '.claude-plugin/plugin.json',
    /^Once this plugin is installed, Claude Code receives 1 skill, about \d+/,
    'needs a berth',
  ],
  ['agents/review.md', /^Claude Code offers the subagent review to the model, about \d+/, 'Steps.'],
  [
    'guide.system.md',
    /^Your own program sends guide.system.md to the model, about \d+/,
    'You are a pilot',
  ],
] as const;

let workbench: Workbench;
let panel: Workbench['webview'];
const { channel, show, choose, violations } = panelControls(() => workbench);
const headline = () => textOf(panel.locator('.headline'));

beforeAll(async () => {
  const settings = { 'workbench.hover.delay': 3_600_000 };
  workbench = await openWorkbench({ files: FILES, settings, viewport: VIEWPORT });
  panel = workbench.webview;
  await workbench.openFile('ferries/AGENTS.md');
  await workbench.command('Preamble: Open Prompt Preview');
});
afterAll(() => workbench?.close());

describe.each(CASES)('%s', (file, sentence, text) => {
  const passage = () => panel.locator('.passage', { hasText: text });

  test("has one sentence, and the author's text in the top third of the window", async () => {
    await show(file, text);
    await headline().toMatch(sentence);
    expect((await passage().boundingBox())!.y).toBeLessThan(VIEWPORT.height / 3);
    expect(await panel.getByRole('tab').count()).toBe(4);
    expect(await panel.getByRole('combobox').count()).toBe(0);
    expect(await violations()).toEqual([]);
  });

  test('has that text within six presses of Tab', async () => {
    // The first press comes to the tabs.
    await panel.getByRole('tab', { name: 'Prompt' }).focus();
    let presses = 1;
    const isReached = () => passage().evaluate((element) => element === document.activeElement);
    for (; presses <= 6 && !(await isReached()); presses++)
      await workbench.page.keyboard.press('Tab');
    expect(presses).toBeLessThanOrEqual(6);
  });

  test('fits into 350 px, as the table of files does', async () => {
    const overflow = () =>
      panel.locator('html').evaluate((html) => html.scrollWidth - html.clientWidth);
    const frame = workbench.page.locator('iframe.webview.ready:visible');
    await frame.evaluate((element) => (element.style.maxWidth = '350px'));
    await expect.poll(() => panel.locator('html').evaluate(() => innerWidth)).toBe(350);
    expect(await overflow()).toBe(0);
    await panel.getByRole('tab', { name: 'Files' }).click();
    await panel.locator('tbody tr').first().waitFor();
    expect(await overflow()).toBe(0);
    await frame.evaluate((element) => (element.style.maxWidth = ''));
  });
});

test('one click mends a dropped skill', async () => {
  await show('tide-chart/SKILL.md', 'asked for a chart');
  await panel.locator('.actions .primary').click();
  await headline().toMatch(/^dsh offers the skill tide-chart to the model/);
  await textOf(workbench.page.locator('.view-lines')).toMatch(/name:\stide-chart/);
});

test('a file that loads later is not struck through', async () => {
  await show('ferries/AGENTS.md', 'Validate each field.');
  const line = panel.locator('.part.on-demand .line').first();
  expect(await line.evaluate((each) => getComputedStyle(each).textDecorationLine)).toBe('none');
});

test('an empty variable takes every key that is typed', async () => {
  await show('greet.md', 'Greet');
  await panel.locator('#variable-customer').click();
  await workbench.page.keyboard.type('A');
  await textOf(channel('system')).toContain('Greet A now.');
  await workbench.page.keyboard.type('nn Lee', { delay: 50 });
  await textOf(channel('system')).toContain('Greet Ann Lee now.');
});

test("arguments are typed beside the skill's text, and stay with that skill", async () => {
  await show('sailings/SKILL.md', 'Sail from');
  await channel('later').getByLabel('Arguments').click();
  await workbench.page.keyboard.type('D');
  await textOf(channel('later')).toContain('Sail from D today.');
  await workbench.page.keyboard.type('over', { delay: 50 });
  await textOf(channel('later')).toContain('Sail from Dover today.');
  await show('fares/SKILL.md', 'Price .');
  expect(await channel('later').getByLabel('Arguments').inputValue()).toBe('');
});

test('the table of files is sorted by a column', async () => {
  await show('ferries/AGENTS.md', 'Heights are');
  await panel.getByRole('tab', { name: 'Files' }).click();
  const figures = async () =>
    (await panel.locator('tbody td.shown .figure').allTextContents()).map(Number);
  await panel.locator('thead').getByRole('button', { name: 'Claude Code' }).click();
  await panel.locator('th[aria-sort="descending"]').waitFor();
  const sorted = await figures();
  expect(new Set(sorted).size).toBeGreaterThan(2);
  expect(sorted).toEqual(sorted.toSorted((a, b) => b - a));
});

test('a comparison wraps its lines', async () => {
  await show('guide.system.md', 'You are a pilot');
  await workbench.command('Preamble: Compare Prompt With');
  await choose(/Compare guide.system.md with/, 'night');
  const lines = workbench.page.locator('.monaco-diff-editor .editor.modified .view-line', {
    hasText: 'beacon',
  });
  await expect.poll(() => lines.count()).toBeGreaterThan(1);
});
