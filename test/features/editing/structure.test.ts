import { expect, test } from 'vitest';
import type { DocumentLink, DocumentSymbol, FoldingRange, InlayHint } from 'vscode-languageserver';
import { skill } from '../../support/workspace';
import { editor, pathOf, PROMPT_FILE, SKILL_FILE } from './fixture';

const PROMPT = {
  [PROMPT_FILE]: `---
include: [base.md]
scopes:
  review:
    variables: {who: me}
budget: 100
---
Opening.

<!-- section: rules order=2 -->
# Rules
## Style
Short.

<!-- context: today -->
Friday.
`,
  'base.md': 'Base.',
};

const WHOLE = { start: { line: 0, character: 0 }, end: { line: 999, character: 0 } };

async function outline(entries: Record<string, string>) {
  const tree = ({ name, children = [] }: DocumentSymbol): unknown =>
    children.length > 0 ? { [name]: children.map(tree) } : name;
  return (await (await editor(entries)).ask<DocumentSymbol[] | null>('documentSymbol'))?.map(tree);
}

async function links(entries: Record<string, string>) {
  const { ask, textIn } = await editor(entries);
  const found = await ask<DocumentLink[]>('documentLink');
  return found.map(({ range, target }) => `${textIn(range)} → ${pathOf(target!)}`);
}

async function hints(entries: Record<string, string>) {
  const found = await (await editor(entries)).ask<InlayHint[]>('inlayHint', { range: WHOLE });
  return found.map(({ position, label }) => `${position.line + 1}: ${label}`);
}

test('the outline holds declarations, sections and their headings', async () => {
  expect(await outline(PROMPT)).toEqual([
    { review: ['who'] },
    'agent',
    { rules: [{ Rules: ['Style'] }] },
    'today',
  ]);
  expect(await outline({ [SKILL_FILE]: `${skill('tides')}#\n` })).toEqual([
    'name',
    'description',
    '…',
  ]);
  expect(await outline({ 'README.md': '# Title' })).toBeUndefined();
});

test('folds end at the last line of text', async () => {
  const folds = await (await editor(PROMPT)).ask<FoldingRange[]>('foldingRange');
  expect(folds.map(({ startLine, endLine }) => `${startLine + 1}-${endLine + 1}`)).toEqual([
    '1-7',
    '4-5',
    '10-13',
    '11-13',
    '12-13',
    '15-16',
  ]);
});

test('links lead to includes, imports and files that exist', async () => {
  expect(await links(PROMPT)).toEqual(['base.md → base.md']);
  expect(
    await links({
      'CLAUDE.md': '@docs/a.md [a](docs/a.md#x) [b](gone.md) `[c](docs/a.md)`',
      'docs/a.md': 'A',
    }),
  ).toEqual(['@docs/a.md → docs/a.md', 'docs/a.md → docs/a.md']);
});

test("a prompt's hints give each section's size, and the whole against the budget", async () => {
  expect(await hints(PROMPT)).toEqual([
    '6: 40 bytes · ~12 tokens · 40%',
    '8: 8 bytes · ~2 tokens',
    '10: 23 bytes · ~8 tokens',
    '15: 7 bytes · ~2 tokens',
  ]);
});

test('an instruction file is measured against the fullest budget', async () => {
  const entries = { 'AGENTS.md': `# 规则\n${'a\n'.repeat(8000)}` };
  expect(await hints(entries)).toEqual([
    expect.stringMatching(/^1: 16,009 bytes · ~[\d,]+ tokens · Codex 49%$/),
  ]);
  const [own] = await hints({ ...entries, 'preamble.yaml': 'limits: {instructions: 16000}' });
  expect(own).toContain('limits.instructions 101%');
  const withHome = {
    ...entries,
    '~/.dsh/AGENTS.md': 'b\n'.repeat(4000),
    '~/.codex/AGENTS.md': 'b\n'.repeat(4000),
  };
  expect(await hints({ ...withHome, 'preamble.yaml': 'limits: {instructions: 16000}' })).toEqual([
    own,
  ]);
});

test("a skill's hints measure its description and its body", async () => {
  expect(await hints({ [SKILL_FILE]: skill('tides', 'Use  when asked.') })).toEqual([
    '3: 15/500 chars · 15 bytes · ~4 tokens',
    '4: body: 6 bytes · ~2 tokens',
  ]);
});
