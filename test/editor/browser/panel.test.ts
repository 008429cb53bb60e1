import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { panelControls, textOf } from '../panel-controls';
import { openWorkbench, type Workbench } from '../workbench';

const MARKUP = [
  '<script>document.body.dataset.ran = "yes"</script>',
  `<img src=x onerror="document.body.dataset.ran = 'yes'">`,
  '[run](command:workbench.action.files.newUntitledFile)',
];
const RULES = Array.from({ length: 150 }, (_, index) => `Rule ${index + 1} holds at every tide.`);

const FILES = {
  'preamble.yaml': 'harnesses: [dsh, codex]\n',
  'AGENTS.md': '# Tides\n\nHeights are in metres.\n',
  'long/AGENTS.md': `${RULES.join('\n')}\n`,
  'cut/AGENTS.md': `${'A short line of advice.\n'.repeat(10)}${'Filler. '.repeat(800)}\n`,
  '.agents/skills/charts/SKILL.md':
    '---\nname: charts\ndescription: Use when asked for a chart.\n---\nDraw the curve.\n',
  '.agents/skills/gauges/SKILL.md':
    '---\ndescription: Use when a gauge fails.\nname: Tide_Gauges\n---\nCheck it.\n',
  'guide.system.md': `---
variables: {persona: a harbour pilot, formal: false}
scopes: {night: }
---
<!-- section: persona -->
You are <<persona>>. Answer briefly.

<!-- section: tone when=formal -->
Use full titles.

<!-- section: lights -->
Ignore the beacons.

<!-- section: lights scope=night -->
Name each beacon.
`,
  // The reason why `hidden` is disabled quotes its condition, and so carries markup into a hover.
  'markup.system.md': `---
variables:
  mode: plain
  note: ${JSON.stringify(MARKUP.join(' '))}
---
<!-- section: shown -->
${MARKUP.join('\n')}
<<note>>

<!-- section: hidden when=mode:[run](command:workbench.action.files.newUntitledFile) -->
Never sent.
`,
};

let workbench: Workbench;
let panel: Workbench['webview'];

beforeAll(async () => {
  workbench = await openWorkbench({
    files: FILES,
    home: { '.codex/config.toml': 'project_doc_max_bytes = 6000\n' },
    settings: {
      'editor.quickSuggestions': { other: 'off' },
      // A tab's tooltip would open under the resting mouse, and cover the panel.
      'workbench.hover.delay': 3_600_000,
    },
    viewport: { width: 1500, height: 900 },
  });
  panel = workbench.webview;
  await workbench.openFile('guide.system.md');
  await workbench.page.getByRole('button', { name: 'Open Prompt Preview' }).click();
  await panel.locator('.part').first().waitFor();
});
afterAll(() => workbench?.close());

const { channel, pick, cursorPosition, highlighted, show, choose, reload, violations } =
  panelControls(() => workbench);
const editor = () => workbench.page.locator('.editor-group-container').first();

async function moveCursor(line: number, column: number) {
  await workbench.page.keyboard.press('Control+g');
  await workbench.page.locator('.quick-input-widget input').fill(`:${line}:${column}`);
  await workbench.page.keyboard.press('Enter');
  await cursorPosition().toBe(`Ln ${line}, Col ${column}`);
}

/** Clicks just before a word of the panel's text. */
async function clickBefore(word: string) {
  const line = panel.locator('.line', { hasText: word }).first();
  const position = await line.evaluate((element, word) => {
    const node = [...element.childNodes].find((child) => child.nodeValue?.includes(word))!;
    const range = new Range();
    range.setStart(node, node.nodeValue!.indexOf(word));
    range.setEnd(node, range.startOffset + 1);
    const [box, letter] = [element, range].map((each) => each.getBoundingClientRect());
    return { x: letter!.x - box!.x + 1, y: letter!.y - box!.y + letter!.height / 2 };
  }, word);
  await line.click({ position });
}

describe('a prompt file', () => {
  test('a variable field and a switch change the prompt, and not the file', async () => {
    await show('guide.system.md', 'You are a harbour pilot.');
    const field = panel.getByLabel('persona', { exact: true }).and(panel.locator('input'));
    await field.focus();
    await field.pressSequentially('a lighthouse keeper');
    await textOf(channel('system')).toContain('You are a lighthouse keeper.');
    expect(await field.evaluate((input) => input === document.activeElement)).toBe(true);

    await panel.getByRole('switch', { name: 'formal' }).click();
    await textOf(panel.locator('.part.loaded', { hasText: 'tone' })).toContain('Use full titles.');
    expect(await editor().locator('.tab.dirty').count()).toBe(0);

    await panel.getByRole('button', { name: 'Reset' }).click();
    await textOf(channel('system')).toContain('You are a harbour pilot.');
  });

  test('a click lands on the source character, after a substitution', async () => {
    await show('guide.system.md', 'Answer briefly.');
    await clickBefore('riefly');
    await cursorPosition().toBe('Ln 6, Col 30');
  });

  test('the cursor highlights its character in the prompt', async () => {
    await show('guide.system.md', 'Ignore the beacons.');
    await moveCursor(12, 12);
    await highlighted('cursor-line').toBe('Ignore the beacons.');
    await highlighted('cursor').toBe('b');
  });

  test('an overridden section is struck through, and links to the winner', async () => {
    await show('guide.system.md', 'Ignore the beacons.');
    await pick('Scope', 'night');
    const loser = panel.locator('.part.overridden');
    const style = loser
      .locator('.line')
      .evaluate((line) => getComputedStyle(line).textDecorationLine);
    expect(await style).toBe('line-through');
    await loser.getByRole('button', { name: 'Overridden by lights in scope night' }).click();
    await cursorPosition().toMatch(/^Ln 14,/);
  });

  test('two scopes open in the diff editor', async () => {
    await show('guide.system.md', 'Ignore the beacons.');
    await pick('Scope', '(none)');
    await panel.locator('.part.disabled', { hasText: 'Name each beacon.' }).waitFor();
    await panel.locator('.headline').click();
    await workbench.page.getByRole('button', { name: 'Compare Prompt With' }).click();
    await choose(/Compare guide.system.md with/, 'night');
    await textOf(workbench.page.locator('.monaco-diff-editor .editor.modified')).toMatch(
      /Name\seach/,
    );
    await textOf(workbench.page.locator('.tab.active').first()).toContain('(none) ↔ night');
    await workbench.command('View: Close Editor');
  });
});

describe('instructions and skills', () => {
  test('typing changes the panel before the file is saved', async () => {
    await show('long/AGENTS.md', 'Rule 150');
    await moveCursor(1, 1);
    await workbench.page.keyboard.type('Mind the sandbar. ');
    await textOf(channel('instructions')).toContain('Mind the sandbar. Rule 1 ');
    const saved = fs.readFileSync(path.join(workbench.scratch.folder, 'long/AGENTS.md'), 'utf8');
    expect(saved).toBe(FILES['long/AGENTS.md']);
  });

  test('an edit above keeps the scroll position and the selection', async () => {
    await show('long/AGENTS.md', 'Rule 150');
    await moveCursor(2, 1);
    await highlighted('cursor-line').toBe(RULES[1]);
    const line = panel.locator('.line', { hasText: 'Rule 100 ' });
    const topOfLine = () => line.evaluate((element) => element.getBoundingClientRect().top);
    await line.evaluate(async (element) => {
      element.scrollIntoView({ block: 'center' });
      getSelection()!.selectAllChildren(element);
      await new Promise(requestAnimationFrame);
    });
    const before = await topOfLine();

    await workbench.page.keyboard.type('One more.\nAnd another.\n');
    await textOf(channel('instructions')).toContain('And another.\nRule 2 ');
    await highlighted('cursor-line').toBe(RULES[1]);
    expect(Math.abs((await topOfLine()) - before)).toBeLessThan(2);
    expect(await line.evaluate(() => getSelection()!.getRangeAt(0).toString())).toContain(
      'Rule 100',
    );
  });

  test('the cut is drawn for the harness that cuts, and goes when another is picked', async () => {
    await show('cut/AGENTS.md', 'A short line of advice.');
    await pick('Harness', 'Codex');
    await textOf(panel.locator('.cut-mark')).toMatch(/Cut here: \d+ bytes are not sent/);
    await textOf(panel.locator('.headline')).toMatch(/^Codex cuts cut\/AGENTS.md short/);
    expect(await panel.locator('.budget.over').getAttribute('title')).toMatch(
      /^project_doc_max_bytes: .* of 6,000 bytes$/,
    );
    await textOf(workbench.page.locator('.statusbar')).toContain('Prompt: truncated in Codex');

    await panel.getByRole('button', { name: 'Switch to dsh (loaded)' }).click();
    await textOf(panel.locator('.headline')).toContain('dsh receives all of cut/AGENTS.md');
    expect(await panel.locator('.cut-mark').count()).toBe(0);
  });

  test('a skill shows its catalog line and its body', async () => {
    await show('charts/SKILL.md', 'Use when asked for a chart.');
    await textOf(channel('later')).toContain('Draw the curve.');
  });

  test('find reaches folded text', async () => {
    await show('long/AGENTS.md', 'Rule 150');
    await panel.getByRole('button', { name: 'long/AGENTS.md', expanded: true }).click();
    await expect.poll(() => panel.locator('.line', { hasText: 'Rule 77 ' }).count()).toBe(0);
    await panel.getByRole('button', { name: 'Find' }).click();
    await panel.getByRole('textbox', { name: 'Find' }).fill('rule 77 ');
    await highlighted('current-match').toBe('Rule 77 ');
    await panel.getByRole('textbox', { name: 'Find' }).fill('in metres');
    await highlighted('current-match').toBe('in metres');
    await workbench.page.keyboard.press('Escape');
  });

  test('a cell of the matrix opens its cause', async () => {
    await show('long/AGENTS.md', 'Rule 150');
    await panel.getByRole('tab', { name: 'Files' }).click();
    await panel.getByRole('button', { name: 'gauges/SKILL.md in dsh: dropped' }).click();
    await workbench.page.locator('.monaco-editor.focused[data-uri$="gauges/SKILL.md"]').waitFor();
    await cursorPosition().toBe('Ln 3, Col 18 (11 selected)');
    await textOf(panel.locator('.matrix-detail')).toContain('kebab-case');
  });

  test('a pinned panel does not follow the active file', async () => {
    await show('long/AGENTS.md', 'Rule 150');
    const pin = async () => {
      await panel.locator('.headline').click();
      await workbench.page.locator('.editor-actions').getByRole('button', { name: 'Pin' }).click();
    };
    await pin();
    await workbench.page.locator('.tab', { hasText: '[Prompt: ' }).waitFor();
    await workbench.openFile('guide.system.md');
    // The highlight goes once the host has dealt with the new editor.
    await highlighted('cursor').toBe('');
    expect(await panel.locator('main').textContent()).toContain('Rule 150');
    await pin();
    await textOf(panel.locator('main')).toContain('Answer briefly.');
  });
});

test('markup stays text in the panel and in hovers', async () => {
  await show('markup.system.md', 'Never sent.');
  for (const isExact of [true, false]) {
    await panel.getByRole('switch', { name: 'Exact text' }).setChecked(isExact);
    await textOf(channel('system')).toContain(`${MARKUP.join('\n')}\n${MARKUP.join(' ')}`);
    expect(await panel.locator('main :is(script, img, a)').count()).toBe(0);
  }
  expect(await panel.locator('body').getAttribute('data-ran')).toBeNull();

  const hover = workbench.page.locator('.monaco-hover:visible');
  for (const [line, texts] of [
    [10, MARKUP],
    [13, MARKUP.slice(2)],
  ] as const) {
    await workbench.openFile('markup.system.md');
    await moveCursor(line, 4);
    await expect
      .poll(async () => {
        await workbench.command('Show or Focus Hover');
        await hover.waitFor({ timeout: 3000 }).catch(() => {});
        return (await hover.allTextContents()).join().replace(/\s/g, ' ');
      })
      .toSatisfy((shown: string) => texts.every((text) => shown.includes(text)));
    expect(
      await hover.locator('.hover-contents :is(script, img, a[data-href^="command:"])').count(),
    ).toBe(0);
    await workbench.page.keyboard.press('Escape');
  }
});

test.each([
  ['Light Modern', 'vscode-light'],
  ['Dark High Contrast', 'vscode-high-contrast'],
  ['Dark Modern', 'vscode-dark'],
])('axe-core finds nothing in %s', async (theme, kind) => {
  await workbench.command('Preferences: Color Theme');
  await choose(/Select Color Theme/, theme);
  await panel.locator(`body.${kind}`).waitFor();

  await show('guide.system.md', 'Answer briefly.');
  expect(await violations()).toEqual([]);
  await show('cut/AGENTS.md', 'A short line of advice.');
  await pick('Harness', 'Codex');
  await panel.locator('.cut-mark').waitFor();
  expect(await violations()).toEqual([]);
  const exact = panel.getByRole('switch', { name: 'Exact text' });
  await exact.check();
  await panel.locator('.exact').first().waitFor();
  expect(await violations()).toEqual([]);
  await exact.uncheck();
  await panel.getByRole('tab', { name: 'Files' }).click();
  await panel.locator('table').waitFor();
  expect(await violations()).toEqual([]);
});

/** The language server among this test's own descendants. */
function serverPid() {
  const rows = execFileSync('ps', ['-A', '-ww', '-o', 'pid=,ppid=,args='], { encoding: 'utf8' })
    .split('\n')
    .map((row) => row.trim().split(/\s+/));
  const parents = new Map(rows.map(([pid, parent]) => [pid, parent]));
  const isOurs = (pid?: string): boolean =>
    pid === String(process.pid) || (!!pid && pid !== '0' && isOurs(parents.get(pid)));
  const row = rows.find(
    (row) => row.some((word) => word.endsWith('dist/server.js')) && isOurs(row[0]),
  );
  return row && Number(row[0]);
}

test('the panel goes on, with the unsaved text, after the server is killed', async () => {
  await show('long/AGENTS.md', 'Rule 150');
  await moveCursor(1, 1);
  await workbench.page.keyboard.type('Before. ');
  await textOf(channel('instructions')).toContain('Before. ');
  const killed = serverPid()!;
  process.kill(killed, 'SIGKILL');
  await expect.poll(serverPid).toSatisfy((pid) => pid !== undefined && pid !== killed);

  await workbench.page.keyboard.type('After. ');
  await textOf(channel('instructions')).toContain('Before. After. ');
  await textOf(panel.locator('.trouble')).toBe('');
});

test('with the server down, the panel shows one message, and restarts it', async () => {
  await show('long/AGENTS.md', 'Rule 150');
  await panel.getByRole('tab', { name: 'Files' }).click();
  await panel.locator('table').waitFor();
  const gaveUp = workbench.page.locator('.notification-toast', {
    hasText: 'will not be restarted',
  });
  // The client starts it again four times.
  await expect
    .poll(
      async () => {
        const pid = (await panel.locator('table').count()) > 0 && serverPid();
        if (pid) process.kill(pid, 'SIGKILL');
        return gaveUp.count();
      },
      { interval: 1000 },
    )
    .toBe(1);
  await textOf(panel.locator('.trouble p')).toBe('The Preamble server is not running.');
  expect(await panel.locator('#content, .codicon-check').count()).toBe(0);
  await panel.getByRole('button', { name: 'Restart' }).click();
  await panel.locator('table').waitFor();
  await workbench.command('Notifications: Clear All Notifications');
});

test('the panel comes back after a reload, with its scope and its values', async () => {
  await show('guide.system.md', 'Answer briefly.');
  await pick('Scope', 'night');
  await panel.locator('#variable-persona').fill('a ferry master');
  await textOf(channel('system')).toContain('You are a ferry master.');
  await workbench.command('File: Save All Files');
  await reload();
  await textOf(channel('system')).toContain('You are a ferry master.');
  await textOf(panel.locator('.part.overridden')).toContain('Ignore the beacons.');
});
