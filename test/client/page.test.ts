import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { linesOf } from '../../client/src/webview/lines';
import { isLoss, sectionsOf } from '../../client/src/webview/rows';
import { partsOf, reduce, type State } from '../../client/src/webview/state';
import { Preview } from '../../server/src/features/preview';
import type { ChannelId } from '../../server/src/protocol';
import { at, skill } from '../support/workspace';
import { panelOn, TRAVEL } from '../features/preview/support';

function shownPanel() {
  const panel = panelOn('AGENTS.md', {
    'AGENTS.md': '# Tides\n',
    '.dsh/skills/tides/SKILL.md': skill('tides'),
    '.dsh/skills/winds/SKILL.md': skill('winds'),
  });
  const receive = (state: State, update = panel.next()) =>
    reduce(state, {
      type: 'preview',
      update,
      setup: panel.setup,
      exportFields: { format: 'text' },
    });
  return { panel, receive, first: receive({ folds: {} }, panel.preview().update) };
}

test('updates laid over each other give what a fresh preview gives', () => {
  const { panel, receive, first } = shownPanel();
  let state = first;
  for (const [path, text] of [
    ['.dsh/skills/tides/SKILL.md', skill('zones')],
    ['AGENTS.md', ''],
    ['.dsh/skills/new/SKILL.md', skill('winds')],
    ['AGENTS.md', 'Back.'],
    ['.dsh/skills/winds/SKILL.md', '---\nname: ['],
  ] as const) {
    panel.type(path, text);
    state = receive(state);
    const fresh = new Preview(panel.workspace, { setup: panel.setup, bodies: [] });
    expect(partsOf(state.shown!)).toEqual(fresh.update.parts);
  }
});

test('a channel that an edit leaves alone stays the same object, and so is not drawn again', () => {
  const { panel, receive, first } = shownPanel();
  panel.type('AGENTS.md', '# Winds\n');
  const { channels } = receive(first).shown!;
  expect(channels.skills).toBe(first.shown!.channels.skills);
  expect(channels.instructions).not.toBe(first.shown!.channels.instructions);
});

test('folds and counts stay with their file', () => {
  const { panel, receive, first } = shownPanel();
  const folded = reduce(first, { type: 'fold', key: panel.part('tides').key, isFolded: true });
  expect(receive(folded).folds).toEqual(folded.folds);
  const setup = { ...panel.setup, path: at('.dsh/skills/tides/SKILL.md') };
  const exportFields = { format: 'text' } as const;
  expect(
    reduce(folded, { type: 'preview', update: panel.next(), setup, exportFields }).folds,
  ).toEqual({});
});

test('the tabs that are gone still lead to their views', () => {
  const open = (id: string) => reduce({ folds: {} }, { type: 'tab', id });
  expect(open('cost').tab).toBe('matrix');
  expect(open('exact').isExact).toBe(true);
});

describe('rows', () => {
  const FILES = {
    'preamble.yaml': 'harnesses: [claude-code]\n',
    'CLAUDE.md': 'Root.\n',
    'web/CLAUDE.md': 'Web.\n',
    '.claude/skills/tides/SKILL.md': skill('tides'),
    '.claude/skills/winds/SKILL.md': skill('winds'),
    '.claude/agents/review.md': skill('review'),
  };
  function rowsFor(path: string, isOpen = false) {
    const { parts, header } = panelOn(path, FILES);
    const all = parts.map((part) => ({ part, channel: part.key.split(':')[0] as ChannelId }));
    const sections = sectionsOf(all, header, () => isOpen);
    const rows = sections.flatMap((section) => section.rows);
    return {
      all,
      rows,
      names: rows.map((row) => ('part' in row ? `${row.channel} ${row.part.name}` : '…')),
    };
  }

  test('one row stands above the open file, and vendor text folds in its place', () => {
    expect(rowsFor('CLAUDE.md').names).toEqual([
      '…',
      'instructions CLAUDE.md',
      'instructions web/CLAUDE.md',
      '…',
      'subagents review',
      'skills tides',
      'skills winds',
      '…',
    ]);
    expect(rowsFor('web/CLAUDE.md').names.slice(0, 2)).toEqual(['…', 'instructions web/CLAUDE.md']);
  });

  test('a skill and a subagent open on their own text', () => {
    expect(rowsFor('.claude/skills/winds/SKILL.md').names).toEqual([
      '…',
      'skills winds',
      '…',
      'later winds',
    ]);
    expect(rowsFor('.claude/agents/review.md').names.filter((name) => name !== '…')).toEqual([
      'system review',
    ]);
  });

  test.each([false, true])('every part is there once and in order, unfolded: %s', (isOpen) => {
    const { all, rows } = rowsFor('.claude/skills/winds/SKILL.md', isOpen);
    expect(rows.flatMap((row) => ('part' in row ? row : row.isOpen ? [] : row.members))).toEqual(
      all,
    );
  });

  test('a file that loads later is no loss', () => {
    const later = panelOn('CLAUDE.md', FILES).part('web/CLAUDE.md');
    expect([later.status, later.isLater, isLoss(later)]).toEqual(['on-demand', true, false]);
  });
});

test("another scope's section is no loss, and one that is overridden is", () => {
  const lossesIn = (scope: string) => {
    const options = { file: at('a.system.md'), scope };
    const { parts } = panelOn('a.system.md', { 'a.system.md': TRAVEL }, { options });
    return parts.filter(isLoss).map(({ name, status }) => `${name} ${status}`);
  };
  expect(lossesIn('')).toEqual([]);
  expect(lossesIn('transport')).toEqual(['rules overridden']);
});

test('lines join to the text, keep its marks, and have keys of their own', () => {
  const texts = fc.string({ unit: fc.constantFrom('a', 'b', ' ', '\n', '\r\n') });
  const property = fc.property(texts, fc.nat(), fc.nat(), (text, from, length) => {
    const start = from % (text.length + 1);
    const end = Math.min(text.length, start + (length % 8));
    const lines = linesOf({ text, marks: start < end ? [{ start, end }] : [] });
    const marked = lines.flatMap((line) => line.marks.map((m) => line.text.slice(m.start, m.end)));
    expect(lines.map((line) => line.text).join('')).toBe(text);
    expect(marked.join('')).toBe(text.slice(start, end));
    expect(new Set(lines.map(({ key }) => key)).size).toBe(lines.length);
  });
  fc.assert(property, { seed: 1 });
});
