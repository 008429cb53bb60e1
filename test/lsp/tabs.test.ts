import { describe, expect, test } from 'vitest';
import { Tabs } from '../../server/src/lsp/tabs';
import type { MemoryEntry } from '../support/memory-disk';
import { at, memoryWorkspace, skill } from '../support/workspace';
import { startSession } from './session';

const SKILL = '.dsh/skills/tide-chart/SKILL.md';
const OTHER = '.dsh/skills/moorings/SKILL.md';
const OVERRIDE = 'AGENTS.override.md';

describe('the text that counts', () => {
  const path = at('a.md');
  function openTab(saved: MemoryEntry | undefined, text: string) {
    const { disk, files } = memoryWorkspace(saved === undefined ? {} : { 'a.md': saved });
    const tabs = new Tabs(files);
    tabs.setText(path, text);
    function change(entry: string | undefined) {
      if (entry === undefined) disk.remove(path);
      else disk.write(path, entry);
      files.changed(path);
      tabs.followDisk();
    }
    const state = () => [files.tryRead(path)?.text, tabs.unsavedPaths().length > 0];
    return { disk, files, tabs, change, state };
  }

  test("is the disk's under a clean tab, and the tab's once it is edited", () => {
    const { tabs, change, state } = openTab('One', 'One');
    change('Two');
    expect([...state(), tabs.isBehind(path)]).toEqual(['Two', false, true]);
    change(undefined);
    expect(state()).toEqual([undefined, false]);
    tabs.setText(path, 'One!');
    expect([...state(), tabs.isBehind(path)]).toEqual(['One!', true, false]);
    tabs.setText(path, 'One');
    expect(state()).toEqual([undefined, false]);
  });

  test('stays with unsaved edits when their file changes or goes', () => {
    const { change, state } = openTab('One', 'Typed');
    change('Two');
    expect(state()).toEqual(['Typed', true]);
    change(undefined);
    expect(state()).toEqual(['Typed', true]);
    change('Typed');
    expect(state()).toEqual(['Typed', false]);
  });

  test('is none for a new file until it is typed in', () => {
    const { tabs, state } = openTab(undefined, '');
    expect(state()).toEqual([undefined, false]);
    tabs.setText(path, 'O');
    expect(state()).toEqual(['O', true]);
  });

  test('follows an editor that says whether a tab with no file is dirty', () => {
    const { tabs, state } = openTab(undefined, 'Typed');
    tabs.setDirty(path, true);
    expect(state()).toEqual(['Typed', true]);
    tabs.setDirty(path, false);
    expect(state()).toEqual([undefined, false]);
  });

  test('is the new one when the editor reloads before the watcher reports', () => {
    const { disk, tabs, state } = openTab('One', 'One');
    disk.write(path, 'Two');
    tabs.setText(path, 'Two');
    expect(state()).toEqual(['Two', false]);
  });

  test.each([
    ['a hidden BOM', '\ufeffA\n', 'A\n', false],
    ['a shown BOM', '\ufeffA\n', '\ufeffA\n', false],
    ['mixed line endings that were evened out', 'A\r\nB\n', 'A\r\nB\r\n', false],
    ['other line endings', 'A\r\nB\r\n', 'A\nB\n', true],
  ])('with %s', (_, saved, text, isUnsaved) => {
    const { tabs, state } = openTab(saved, text);
    expect(state()).toEqual([isUnsaved ? text : saved.replace('\ufeff', ''), isUnsaved]);
    expect(tabs.isBehind(path)).toBe(false);
  });

  test('has no BOM once a shown one is deleted', () => {
    const { files, tabs } = openTab('\ufeffA', '\ufeffA');
    tabs.setText(path, 'A');
    expect(files.tryRead(path)!.hasBom).toBe(false);
  });

  test("is the editor's reading of another encoding, while the file is there", () => {
    const { tabs, change, state } = openTab(Buffer.from('café', 'latin1'), 'café');
    tabs.setDirty(path, false);
    expect(state()).toEqual(['café', false]);
    change(undefined);
    expect(state()).toEqual([undefined, false]);
  });
});

test('a file that is deleted under its clean tab overrides nothing', async () => {
  const session = await startSession({ '.codex': null, 'AGENTS.md': 'A.\n', [OVERRIDE]: 'B.\n' });
  await session.open('AGENTS.md');
  await session.open(OVERRIDE);
  await session.expectRules('AGENTS.md', ['instructions/overridden']);
  await session.changeOnDisk(OVERRIDE, undefined);
  await session.expectRules('AGENTS.md', []);
});

test("a new server does not take a deleted file's tab for the file", async () => {
  const gone = '.dsh/skills/tides/SKILL.md';
  const session = await startSession({
    [SKILL]: skill('tide-chart'),
    [OTHER]: skill('Moorings', 'Use when asked for a berth.'),
  });
  await session.open(gone, skill('tide-chart'));
  await session.open('gone.system.md', 'Hello.');
  await session.open(SKILL);
  await session.open(OTHER);
  await session.expectRules(OTHER, ['skill/name-format']);
  expect([gone, 'gone.system.md', SKILL].flatMap(session.diagnosticsOf)).toEqual([]);
});

test('a tab that is behind the disk gets its findings, but no edit', async () => {
  const session = await startSession({ [SKILL]: skill('tide-chart') });
  await session.open(SKILL);
  await session.ask('codeLens', SKILL);
  await session.changeOnDisk(SKILL, skill('Tide_Chart'));
  await session.expectRules(SKILL, ['skill/name-format']);
  const [{ range }] = session.diagnosticsOf(SKILL) as [{ range: object }];
  const actions = () => session.ask('codeAction', SKILL, { range, context: { diagnostics: [] } });
  expect(await actions()).toEqual([]);
  await session.type(SKILL, skill('Tide_Chart'));
  expect(await actions()).toHaveLength(3);
});

describe('in onSave mode', () => {
  test("unsaved text reaches editing help, and no other file's findings", async () => {
    const [prompt, part] = ['a.system.md', 'part.md'];
    const session = await startSession({
      [prompt]: '---\ninclude: [part.md]\n---\nHello.\n',
      [part]: 'Hi.\n',
      [OTHER]: skill('Moorings', 'Use when asked for a berth.'),
    });
    await session.runOnSave();
    await session.open(prompt);
    await session.open(part);
    await session.type(part, '---\ninclude: [a.system.md]\n---\n# Typed\n');
    await session.open(OTHER);
    await session.expectRules(OTHER, ['skill/name-format']);
    // Clearing a closed file is part of the pass that refreshes all the others.
    await session.close(OTHER);
    await session.expectRules(OTHER, []);
    expect(JSON.stringify(await session.ask('documentSymbol', part))).toContain('Typed');
    expect([prompt, part].flatMap(session.diagnosticsOf)).toEqual([]);
    await session.save(part);
    await expect
      .poll(() => [prompt, part].flatMap(session.diagnosticsOf), { timeout: 60_000 })
      .toMatchObject([{ code: 'prompt/invalid' }]);
  });

  test.each([
    ['reloaded', skill('Tide_Chart')],
    ['edited', `\n\n${skill('tide-chart')}`],
  ])('an open file that changes on disk is judged again when its tab was %s', async (_, text) => {
    const session = await startSession({ [SKILL]: skill('tide-chart') });
    await session.runOnSave();
    await session.open(SKILL);
    await expect.poll(() => session.published.length, { timeout: 60_000 }).toBe(1);
    await session.changeOnDisk(SKILL, skill('Tide_Chart'));
    await session.type(SKILL, text);
    await session.expectRules(SKILL, ['skill/name-format']);
    expect(session.diagnosticsOf(SKILL)[0]!.range.start).toEqual({ line: 1, character: 6 });
  });
});
