// The API's rename command puts a move before the edits, so these go through the keyboard.
import fs from 'node:fs';
import path from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { skill } from '../../support/workspace';
import { openWorkbench, type Workbench } from '../workbench';

let workbench: Workbench;
beforeAll(async () => {
  workbench = await openWorkbench({
    open: '.agents/skills/tides/SKILL.md',
    files: {
      '.agents/skills/tides/SKILL.md': skill('tides'),
      '.agents/skills/tides/ports.md': 'Ports.',
      '.agents/skills/knots/SKILL.md': skill('knots'),
      '.claude/skills/winds/SKILL.md': skill('winds'),
      '.codex': null,
      'README.md': '[Ports](.agents/skills/tides/ports.md)\n',
      'AGENTS.md': '# Shared\n',
      'AGENTS.override.md': '# Mine\n',
    },
    prepare({ folder }) {
      for (const name of ['tides', 'knots', 'gone']) {
        fs.symlinkSync(`../../.agents/skills/${name}`, path.join(folder, '.claude/skills', name));
      }
    },
  });
});
afterAll(() => workbench?.close());

const at = (name: string) => path.join(workbench.scratch.folder, name);
const eventually = <T>(look: () => T) => expect.poll(look);
const lineIn = (file: string, hasText: RegExp) =>
  workbench.page.locator(`.monaco-editor[data-uri$="${file}"] .view-line`, { hasText }).first();
/** The skills that can be read through `.claude/skills`. */
const linked = () =>
  fs
    .readdirSync(at('.claude/skills'))
    .filter((name) => fs.existsSync(at(`.claude/skills/${name}/SKILL.md`)));

async function rename(from: string, to: string) {
  const { page } = workbench;
  await lineIn(`${from}/SKILL.md`, /\/500\schars/).waitFor();
  await lineIn(`${from}/SKILL.md`, /name:/).getByText(from, { exact: true }).click();
  await page.keyboard.press('F2');
  await page.locator('.rename-input:focus').fill(to);
  await page.keyboard.press('Enter');
}

test('a name that is taken in another root is refused', async () => {
  await rename('tides', 'winds');
  await workbench.page.getByText('There is a skill named “winds” already.').first().waitFor();
  await workbench.page.keyboard.press('Escape');
});

test('renaming a skill renames its folder, its links follow, and undo moves them back', async () => {
  await rename('tides', 'tide-chart');
  await eventually(linked).toEqual(['knots', 'tide-chart', 'winds']);
  expect(fs.readdirSync(at('.agents/skills/tide-chart')).sort()).toEqual(['SKILL.md', 'ports.md']);
  await lineIn('tide-chart/SKILL.md', /name:\stide-chart/).waitFor();
  await eventually(() => fs.readFileSync(at('README.md'), 'utf8')).toContain('/tide-chart/');

  // VS Code gives a file that has moved a new, empty history.
  await workbench.openFile('README.md');
  await workbench.page.keyboard.press('ControlOrMeta+z');
  await eventually(linked).toEqual(['knots', 'tides', 'winds']);
  await lineIn('README.md', /skills\/tides\//).waitFor();
  await workbench.openFile('.agents/skills/tides/SKILL.md');
  await lineIn('tides/SKILL.md', /name:\stides/).waitFor();
});

test('a skill that is opened through a link is renamed where it lies', async () => {
  await workbench.openFile('.claude/skills/knots/SKILL.md');
  await rename('knots', 'bends');
  await eventually(linked).toContain('bends');
  await lineIn('bends/SKILL.md', /name:\sbends/).waitFor();
  await workbench.page.keyboard.press('ControlOrMeta+s');
  await eventually(() => fs.readFileSync(at('.agents/skills/bends/SKILL.md'), 'utf8')).toBe(
    skill('bends'),
  );
});

test('a link that leads nowhere is among the problems', async () => {
  await workbench.command('Problems: Focus on Problems View');
  await workbench.page.locator('.markers-panel').getByText('will find no skill here').waitFor();
});

test('F2 in prose says what can be renamed, and F12 on a heading jumps to the winner', async () => {
  const { page, openFile } = workbench;
  await openFile('AGENTS.md');
  await page.locator('.codelens-decoration', { hasText: 'AGENTS.override.md (Codex)' }).waitFor();
  await page.keyboard.press('ControlOrMeta+End');
  await page.keyboard.press('F2');
  await page.locator('.monaco-editor-overlaymessage', { hasText: 'Preamble renames' }).waitFor();
  await page.keyboard.press('ControlOrMeta+Home');
  await page.keyboard.press('F12');
  await page.locator('.tab.active', { hasText: 'AGENTS.override.md' }).waitFor();
});
