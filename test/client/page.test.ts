import fc from 'fast-check';
import { expect, test } from 'vitest';
import { linesOf } from '../../client/src/webview/lines';
import { isLoss, partsOf, reduce, type State } from '../../client/src/webview/state';
import { Preview } from '../../server/src/features/preview';
import { at, skill } from '../support/workspace';
import { CUT_BY_CODEX, panelOn, TRAVEL } from '../features/preview/support';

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
      isPinned: false,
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

test('a new prompt stays at its top, unless it was opened for a skill', () => {
  const { panel, receive, first } = shownPanel();
  const goalOf = (state: State, name: string) => {
    const spot = { key: panel.part(name).key, passage: 0, offset: 0 };
    return reduce(state, { type: 'cursor', spot, reveal: true }).goal;
  };
  expect(goalOf(first, 'AGENTS.md')).toBeUndefined();
  expect(goalOf(first, 'tides')?.key).toBe(panel.part('tides').key);
  expect(goalOf(receive(first), 'AGENTS.md')?.key).toBe(panel.part('AGENTS.md').key);
});

test('the filter and the folds give way to the next file, and only to that', () => {
  const panel = panelOn('AGENTS.md', {
    'AGENTS.md': '# Tides\n',
    '.dsh/skills/tides/SKILL.md': skill('tides'),
    '.dsh/skills/bad/SKILL.md': skill('Bad_Name'),
  });
  const goTo = (state: State, path: string, update = panel.next()) => {
    const setup = { ...panel.setup, path: at(path) };
    const exportFields = { format: 'text' } as const;
    return reduce(state, { type: 'preview', update, setup, isPinned: false, exportFields });
  };
  const folds = { system: true, skills: true, [panel.part('tides').key]: true };
  const first = goTo({ folds, onlyLosses: true }, 'AGENTS.md', panel.preview().update);
  expect(goTo(first, 'AGENTS.md')).toMatchObject({ folds, onlyLosses: true });
  expect(goTo(first, '.dsh/skills/bad/SKILL.md').onlyLosses).toBe(true);
  const next = goTo(first, '.dsh/skills/tides/SKILL.md');
  expect([next.folds, next.onlyLosses]).toEqual([{ system: true }, false]);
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

test('a budget tells its excess from the bytes that the cut takes', () => {
  const { header, part } = panelOn('AGENTS.md', {
    ...CUT_BY_CODEX,
    'AGENTS.md': `${'a'.repeat(19)}潮`,
  });
  expect(header.budgets[0]).toMatchObject({ used: 22, limit: 20, unsentBytes: 3 });
  expect(part('AGENTS.md').passages.find(({ role }) => role === 'cut')?.bytes).toBe(3);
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
