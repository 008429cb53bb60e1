import fs from 'node:fs';
import path from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { panelControls } from '../panel-controls';
import { openWorkbench, type Workbench } from '../workbench';

let workbench: Workbench;

beforeAll(async () => {
  workbench = await openWorkbench({
    files: {
      'preamble.yaml': 'harnesses: [codex, dsh]\n',
      'AGENTS.md': 'First line.\nSecond line.\nThird line.\n',
      'wide/AGENTS.md': `${'Mind the tide. '.repeat(40)}\n`,
      'guide.system.md':
        '---\nscopes: {night: }\n---\n<!-- section: a -->\nBy day.\n\n<!-- section: a scope=night -->\nBy night.\n',
    },
    home: { '.codex/config.toml': 'project_doc_max_bytes = 20\n' },
    settings: { 'workbench.hover.delay': 3_600_000, 'editor.minimap.enabled': false },
  });
});
afterAll(() => workbench?.close());

/** The editor's text that is drawn dim, without its white space, and the labels of its cuts. */
const drawn = () =>
  expect.poll(() =>
    workbench.page.locator('.editor-instance .view-line span span').evaluateAll((spans) => ({
      dim: spans
        .filter(
          (span) => getComputedStyle(span).opacity === '0.5' && !span.textContent.includes('✂'),
        )
        .sort((a, b) => a.getBoundingClientRect().top - b.getBoundingClientRect().top)
        .map((span) => span.textContent.replace(/\s/g, ''))
        .join(''),
      cuts: spans
        .map((span) => span.textContent.replace(/\s/g, ' '))
        .filter((text) => text.includes('✂')),
    })),
  );

const CUT = { dim: 'ine.Thirdline.', cuts: ['✂ Codex cuts here'] };

test('text past a cut is dim with no panel open, until the budget has room for it', async () => {
  const config = path.join(workbench.scratch.home, '.codex/config.toml');
  await workbench.openFile('AGENTS.md');
  await drawn().toEqual(CUT);
  fs.writeFileSync(config, 'project_doc_max_bytes = 200\n');
  await drawn().toEqual({ dim: '', cuts: [] });
  fs.writeFileSync(config, 'project_doc_max_bytes = 20\n');
  await drawn().toEqual(CUT);
});

test('the mark of a cut leaves all of a wrapped line in view', async () => {
  const config = path.join(workbench.scratch.home, '.codex/config.toml');
  fs.writeFileSync(config, 'project_doc_max_bytes = 60\n');
  await workbench.openFile('wide/AGENTS.md');
  await drawn().toMatchObject({ cuts: CUT.cuts });
  const overhang = await workbench.page
    .locator('.editor-instance .monaco-editor')
    .evaluate((editor) => {
      const ends = [...editor.querySelectorAll('.view-line > span')].map(
        (line) => line.getBoundingClientRect().right,
      );
      const edge = editor.querySelector('.scrollbar.vertical')!.getBoundingClientRect().left;
      return Math.max(...ends) - edge;
    });
  expect(overhang).toBeLessThan(10);
  fs.writeFileSync(config, 'project_doc_max_bytes = 20\n');
});

test("with the panel open, it follows the panel's harness and scope", async () => {
  const { pick } = panelControls(() => workbench);
  await workbench.openFile('AGENTS.md');
  await workbench.command('Preamble: Open Prompt Preview');
  await pick('Harness', 'dsh');
  await drawn().toEqual({ dim: '', cuts: [] });
  await workbench.openFile('guide.system.md');
  await drawn().toEqual({ dim: 'Bynight.', cuts: [] });
  await pick('Scope', 'night');
  await drawn().toEqual({ dim: 'Byday.', cuts: [] });
});
