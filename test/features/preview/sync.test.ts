import { describe, expect, test } from 'vitest';
import { sourceOf, spotOf, unsentIn } from '../../../server/src/features/preview';
import type { Setup } from '../../../server/src/protocol';
import { at, skill } from '../../support/workspace';
import { CUT_BY_CODEX, panelOn, TRAVEL } from './support';

type Panel = ReturnType<typeof panelOn>;

/** The spot just before a word of the preview. */
function spotBefore(parts: Panel['parts'], word: string) {
  for (const { key, passages } of parts) {
    const passage = passages.findIndex(({ text }) => text.includes(word));
    if (passage >= 0) return { key, passage, offset: passages[passage]!.text.indexOf(word) };
  }
  throw new Error(`The preview has no "${word}".`);
}

function expectBothWays(panel: Panel, word: string, source: string, parts = panel.parts) {
  const spot = spotBefore(parts, word);
  const place = sourceOf(panel.preview(), spot)!;
  expect(panel.textFrom(place)).toBe(source);
  expect(spotOf(panel.preview(), place.path, place.start)).toEqual(spot);
}

describe('a click and the cursor meet at the same character', () => {
  test('after a substitution, with CRLF', () => {
    const panel = panelOn('a.system.md', { 'a.system.md': TRAVEL.replaceAll('\n', '\r\n') });
    expectBothWays(panel, 'rief', 'You are <<persona>>. Be b|rief.');
    expectBothWays(panel, 'a planner', 'You are |<<persona>>. Be brief.');
    expectBothWays(panel, 'asking', 'Book without |asking.');
  });

  test('through stripped frontmatter and an import', () => {
    const panel = panelOn('CLAUDE.md', {
      'CLAUDE.md': '---\nx: 1\n---\n<!-- note -->\n😀 See @docs/more.md today\n',
      'docs/more.md': 'One.\n多一点 detail\n',
    });
    expectBothWays(panel, 'today', '😀 See @docs/more.md |today');
    expectBothWays(panel, 'detail', '多一点 |detail');
  });

  test('on both sides of a cut', () => {
    const panel = panelOn('AGENTS.md', CUT_BY_CODEX);
    expectBothWays(panel, 'Second', '|Second line.');
    expectBothWays(panel, 'Third', '|Third line.');
  });

  test("in a skill's catalog line and its body", () => {
    const path = '.dsh/skills/tides/SKILL.md';
    const panel = panelOn(
      path,
      { [path]: skill('tides', '"Use when \\"tide\\" times."') },
      { step: undefined },
    );
    expectBothWays(panel, 'times', 'description: "Use when \\"tide\\" |times."');
    expectBothWays(panel, 'teps', 'S|teps.', panel.next([panel.part('tides').key]).parts);
  });
});

test("the harness's own text leads to the part's source, or nowhere", () => {
  const panel = panelOn('AGENTS.md', { 'AGENTS.md': 'One.\nTwo.\n' }, { harness: 'dsh' });
  const heading = spotBefore(panel.parts, 'Instructions from');
  expect(panel.textFrom(sourceOf(panel.preview(), heading)!)).toBe('|One.');
  expect(sourceOf(panel.preview(), spotBefore(panel.parts, '[vendor'))).toBeUndefined();
});

test('a cursor on a marker finds its section, and one in the frontmatter finds nothing', () => {
  const panel = panelOn('a.system.md', { 'a.system.md': TRAVEL });
  const onLine = (line: number) =>
    spotOf(panel.preview(), at('a.system.md'), { line, character: 3 });
  expect(onLine(11)?.key).toBe(panel.part('rules', 'loaded').key);
  expect(onLine(1)).toBeUndefined();
});

describe('dimmed text', () => {
  function dimmed({ workspace }: Panel, path: string, setup?: Setup) {
    const file = workspace.files.tryRead(at(path))!;
    return unsentIn(workspace, at(path), setup).map(({ start, end, label }) => [
      file.text.slice(file.offsetAt(start), file.offsetAt(end)).trim(),
      ...(label ? [label] : []),
    ]);
  }

  test("is what a harness cuts, unless the panel's harness sends it all", () => {
    const panel = panelOn('AGENTS.md', CUT_BY_CODEX);
    const cut = [['ine.\nThird line.', 'Codex cuts here']];
    expect(dimmed(panel, 'AGENTS.md')).toEqual(cut);
    expect(dimmed(panel, 'AGENTS.md', panel.setup)).toEqual(cut);
    expect(dimmed(panel, 'AGENTS.md', { ...panel.setup, harness: 'dsh' })).toEqual([]);
  });

  test('is a lost section, only while the panel shows that prompt', () => {
    const panel = panelOn('a.system.md', { 'a.system.md': TRAVEL });
    expect(dimmed(panel, 'a.system.md', panel.setup)).toEqual([['Book without asking.']]);
    expect(dimmed(panel, 'a.system.md')).toEqual([]);
  });

  test('is what a harness strips', () => {
    const panel = panelOn('CLAUDE.md', { 'CLAUDE.md': 'One.\n\n<!-- note -->\n\nTwo.\n' });
    expect(dimmed(panel, 'CLAUDE.md', panel.setup)).toEqual([['<!-- note -->']]);
  });

  test('is not an import whose text is put in its place', () => {
    const panel = panelOn('GEMINI.md', {
      'GEMINI.md': 'One.\n@./more.md\nTwo.\n',
      'more.md': 'More.',
    });
    expect(dimmed(panel, 'GEMINI.md', panel.setup)).toEqual([]);
  });

  test('is never a skill that is being repaired', () => {
    const path = '.dsh/skills/x/SKILL.md';
    const panel = panelOn(path, { [path]: skill('Bad_Name') });
    expect(dimmed(panel, path, panel.setup)).toEqual([]);
  });
});
