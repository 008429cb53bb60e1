import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { commitAll } from '../support/repository';
import { sandbox } from '../support/sandbox';
import { skill } from '../support/workspace';

const ALL = ['claude-code', 'codex', 'copilot', 'gemini', 'opencode', 'dsh'];
const SETTINGS = '~/.claude/settings.json';
const PATCH = '~/.dsh/cordis.patch.yml';
const filesIn = (folder: string) =>
  fs.readdirSync(folder, { recursive: true, withFileTypes: true }).filter((each) => each.isFile());

describe('connect', () => {
  test('says what it would write, and writes it only when asked', () => {
    const { run, at } = sandbox({ 'CLAUDE.md': 'Be brief.' });
    const { stdout, stderr } = run(['connect']);
    expect(stdout).toContain(`Add to ${at(SETTINGS)}:`);
    expect(stderr).toContain('--write');
    expect(filesIn(at('~/'))).toEqual([]);
  });

  test('a second run changes nothing, and --remove leaves no file', () => {
    const { run, at } = sandbox({});
    expect(run(['connect', ...ALL, '--write']).status).toBe(0);
    expect(filesIn(at('~/'))).toHaveLength(7);
    expect(run(['connect', ...ALL, '--write']).stdout).toBe('');
    expect(run(['connect', '--remove', '--write']).status).toBe(0);
    expect(fs.readdirSync(at('~/'), { recursive: true })).toEqual(['.config']);
  });

  test("shows none of the user's settings, and takes no home from the project", () => {
    const { run, read, at } = sandbox({
      [SETTINGS]: '{"env": {"KEY": "canary"}}',
      'preamble.yaml': 'home: elsewhere\n',
    });
    const { stdout, stderr } = run(['connect', 'claude-code', '--write']);
    expect(stdout + stderr).not.toContain('canary');
    expect(JSON.parse(read(SETTINGS))).toMatchObject({ env: { KEY: 'canary' }, hooks: {} });
    expect(fs.existsSync(at('elsewhere'))).toBe(false);
  });

  test.each(['{"hooks": ', '{"hooks": []}'])('leaves %s alone, and goes on', (text) => {
    const { run, read, at } = sandbox({ [SETTINGS]: text });
    const { status, stderr } = run(['connect', 'claude-code', 'gemini', '--write']);
    expect([status, stderr]).toEqual([1, expect.stringContaining('was not written')]);
    expect(read(SETTINGS)).toBe(text);
    expect(fs.existsSync(at('~/.gemini/settings.json'))).toBe(true);
  });

  test.each([[['cursor']], [[]]])('%j names no harness that can be connected', (ids) => {
    expect(sandbox({}).run(['connect', ...ids])).toMatchObject({ status: 2 });
  });

  test("dsh's patch stays sound", () => {
    const { run, read, json } = sandbox({
      [PATCH]: '# Mine.\n[]\n',
      '.dsh/skills/a/SKILL.md': skill('a'),
    });
    run(['connect', 'dsh', '--write']);
    expect(parse(read(PATCH))).toMatchObject([{ insert: [{ id: 'preamble' }] }]);
    expect(json(['check']).findings).toEqual([]);
  });
});

describe('the hook', () => {
  const TIDES = '.claude/skills/tides/SKILL.md';
  function project(entries: Record<string, string>, { isCommitted = true } = {}) {
    const box = sandbox(entries, { git: false });
    if (isCommitted) commitAll(box.at('.'));
    const hook = (call: object, harness = 'opencode') =>
      spawnSync(process.execPath, [path.resolve('dist/preamble-hook.js'), harness], {
        input: JSON.stringify({ cwd: box.at('.'), ...call }),
        env: { HOME: box.at('~/'), USERPROFILE: box.at('~/'), PATH: process.env.PATH },
        encoding: 'utf8',
      }).stdout;
    const edit = (name: string, text: string, harness?: string) => {
      box.write(name, text);
      return hook({ tool_input: { file_path: box.at(name) } }, harness);
    };
    return { ...box, hook, edit };
  }

  test('tells of what the edit broke, and of nothing else', () => {
    const { edit, write } = project({ '.claude/skills/old/SKILL.md': skill('Old_One') });
    write('.claude/skills/mine/SKILL.md', skill('My_Draft', 'Use when drafting.'));
    const text = edit(TIDES, skill('Tide_Table', 'Use when sailing.'));
    expect(text).toMatch(/tides.SKILL\.md:2:7: .*\[skill\/name-format\]/);
    expect(text).not.toMatch(/Old_One|My_Draft/);
    expect(edit(TIDES, skill('tides', 'Use when sailing.'))).toBe('');
    expect(edit('src/notes.md', 'Tides.')).toBe('');
  });

  test('tells of a loss in another file', () => {
    const { edit } = project({
      'AGENTS.md': 'Be brief.',
      'web/AGENTS.md': 'Run the web tests.\n'.repeat(200),
    });
    const reply = edit(
      'AGENTS.md',
      'Keep each tide table in its own folder.\n'.repeat(760),
      'codex',
    );
    expect(JSON.parse(reply).hookSpecificOutput).toEqual({
      hookEventName: 'PostToolUse',
      additionalContext: expect.stringMatching(/web.AGENTS\.md.*instructions\/budget/),
    });
  });

  test.each([
    { tool_input: { command: `*** Begin Patch\n*** Update File: ${TIDES}\n*** End Patch` } },
    { toolArgs: JSON.stringify({ path: TIDES }) },
    { tool_input: { filePath: TIDES } },
  ])('finds the file in %j, also without git', (call) => {
    const { hook } = project({ [TIDES]: skill('Tide_Table') }, { isCommitted: false });
    expect(hook(call)).toContain('[skill/name-format]');
  });

  test('judges a file that git does not keep', () => {
    const { edit } = project({ 'AGENTS.md': 'Be brief.' });
    expect(edit('~/.claude/skills/tides/SKILL.md', skill('Tide_Table'))).toContain('name-format');
  });
});
