import { describe, expect, test } from 'vitest';
import { at, skill } from '../../support/workspace';
import { answer, calling, loading, QUERY, runCase, SKILLS, TIDES } from './support';

describe('a run', () => {
  test('ends at the load, with the instructions and the catalog sent and no body', async () => {
    const files = { ...SKILLS, 'AGENTS.md': 'Be brief.' };
    const { status, picked, requests, sent } = await runCase([loading('tides')], { files });
    expect([status, picked, requests.length]).toEqual(['passed', ['tides'], 1]);
    for (const text of [QUERY, 'Be brief.', '- `berths`: Use when asked for a berth.'])
      expect(sent).toContain(text);
    expect(sent).not.toMatch(/Steps\.|vendor text/);
  });

  test('goes on past other tools, other skills and names that are not listed', async () => {
    const replies = [calling(['read_file', { path: 'a' }]), loading('berths'), loading('tide')];
    const { picked, runs, requests } = await runCase([...replies, loading('tides')]);
    expect([picked, runs]).toEqual([['tides'], [{ loaded: ['berths', 'tides'] }]]);
    expect(requests[3]!.messages.at(-1)).toMatchObject({ role: 'tool', results: [{ id: 'c0' }] });
  });

  test('counts the skill where two are loaded at once', async () => {
    expect((await runCase([loading('berths', 'tides')])).picked).toEqual(['tides']);
  });

  test('stops a model that never ends', async () => {
    const { picked, requests } = await runCase(Array.from({ length: 9 }, () => loading('berths')));
    expect([picked, requests.length]).toEqual([['berths'], 5]);
  });

  test.each([
    ['an empty reply', { text: ' \n', calls: [] }, 'empty'],
    ['a reply that is cut early', { text: 'Let me', calls: [], isCut: true }, 'ran out'],
    ['a call without a name', calling(['skill', undefined]), 'readable `name`'],
    ['a failure', new Error('429'), '429'],
  ])('is an error on %s, even where no load is wanted', async (_, reply, reason) => {
    const result = await runCase([reply], { shouldTrigger: false });
    expect(result).toMatchObject({ status: 'error', reason: expect.stringContaining(reason) });
  });
});

describe("each harness's way to load", () => {
  const inFolder = (folder: string) => `${folder}/skills/tides/SKILL.md`;

  test.each([
    ['claude-code', '.claude', 'Skill', { skill: '/tides' }],
    ['gemini', '.gemini', 'activate_skill', { name: 'tides' }],
    ['opencode', '.opencode', 'skill', { name: 'tides' }],
    ['copilot', '.github', 'skill', { skill: 'tides' }],
    ['qwen-code', '.qwen', 'skill', { skill: 'tides' }],
    ['copilot-vscode', '.github', 'read_file', { filePath: at(inFolder('.github')) }],
    ['codex', '.agents', 'exec_command', { cmd: 'sed -n 1,200p r1/tides/SKILL.md' }],
    ['codex', '.agents', 'exec_command', { cmd: 'cd .agents/skills/tides && cat SKILL.md' }],
  ])('%s, with %s/skills and %s', async (harness, folder, tool, input) => {
    const path = inFolder(folder);
    const setup = { harness, path, files: { [path]: skill('tides') } };
    const { picked, requests, sent } = await runCase([calling([tool, input])], setup);
    expect([picked, requests[0]!.tools[0]!.name]).toEqual([['tides'], tool]);
    expect(sent).not.toContain('vendor text');
  });

  test('a command that only lists the file is no load', async () => {
    const run = (cmd: string) => calling(['exec_command', { cmd }]);
    const replies = [run(`ls ${TIDES}`), run('cat r1/berths/SKILL.md')];
    expect((await runCase(replies, { harness: 'codex' })).picked).toEqual(['berths']);
  });

  test('a skill that is only published is installed', async () => {
    const path = 'skills/charts/SKILL.md';
    for (const others of [{}, SKILLS]) {
      const files = { ...others, [path]: skill('charts') };
      expect((await runCase([loading('charts')], { files, path })).status).toBe('passed');
    }
  });

  test('is an error where it is not known', async () => {
    expect(await runCase([], { harness: 'cursor' })).toMatchObject({
      status: 'error',
      requests: [],
    });
  });
});

describe('a verdict', () => {
  const [yes, no, error] = [loading('tides'), answer, new Error('Down.')];

  test.each([
    [[yes, yes, no], 'passed'],
    [[yes, no, no], 'failed'],
    [[yes, no], 'failed'],
    [[yes, yes, error], 'passed'],
    [[yes, no, error], 'error'],
    [[yes, no, no, error], 'failed'],
  ])('goes by more than half of the runs (%#)', async (replies, status) => {
    expect((await runCase(replies, { runs: replies.length })).status).toBe(status);
  });

  test('names the skill in its place, and has the description as it was cut', async () => {
    const files = { ...SKILLS, [TIDES]: skill('tides', `${'Tides. '.repeat(80)}Use at sea.`) };
    const { status, reason, description } = await runCase([loading('berths')], { files });
    expect([status, description?.length]).toEqual(['failed', 500]);
    expect(reason).toBe('It was loaded in 0 of 1 run. The model picked `berths` in its place.');
  });

  test('fails a skill that the harness drops, without a request', async () => {
    const files = { [TIDES]: skill('Tide_Times') };
    const { status, reason, requests } = await runCase([], { files, shouldTrigger: false });
    expect([status, requests]).toEqual(['failed', []]);
    expect(reason).toMatch(/^dsh does not list this skill\..*kebab-case/);
  });
});

describe('where no run loads a skill', () => {
  test('one is asked for outright, and the answers count if it is loaded', async () => {
    const cache = new Map<string, readonly string[]>();
    const first = await runCase([answer, loading('tides')], { shouldTrigger: false, cache });
    expect(first.status).toBe('passed');
    expect(JSON.stringify(first.requests[1])).toContain('Load the skill `tides` now');
    const second = await runCase([], { shouldTrigger: false, cache });
    expect([second.status, second.requests]).toEqual(['passed', []]);
  });

  test.each([answer, new Error('Down.')])('none counts or is kept otherwise', async (reply) => {
    const cache = new Map<string, readonly string[]>();
    const { status } = await runCase([answer, reply], { shouldTrigger: false, cache });
    expect([status, cache.size]).toEqual(['error', 0]);
  });
});

test('the cache spares what is unchanged, and keeps no error', async () => {
  const setup = { cache: new Map<string, readonly string[]>(), runs: 3 };
  await runCase([loading('tides'), new Error('Down.'), answer], setup);
  const again = await runCase([loading('tides')], setup);
  expect([again.picked, again.requests.length]).toEqual([['tides', 'tides', null], 1]);
  const files = { ...SKILLS, [TIDES]: skill('tides', 'Use at sea.') };
  expect((await runCase([loading('tides')], { ...setup, files })).requests).toHaveLength(3);
});

describe('what is sent', () => {
  const path = '.claude/skills/tides/SKILL.md';
  const files = {
    [path]: skill('tides'),
    'CLAUDE.md': 'Be brief. @/out/notes.md @~/.netrc @.git/config',
    '/out/notes.md': 'outside1',
    '/out/outside2/SKILL.md': skill('outside2'),
    '.claude/skills/outside2': { symlink: at('/out/outside2') },
    '.git/config': 'outside3',
    '~/.netrc': 'outside4',
    '~/.claude/CLAUDE.md': 'personal1',
    '~/.claude/skills/personal2/SKILL.md': skill('personal2'),
  };
  const setup = { files, path, harness: 'claude-code' };

  test('is of the project alone', async () => {
    const { sent } = await runCase([], setup);
    expect(sent).toContain('Be brief.');
    expect(sent).not.toMatch(/outside\d|personal\d/);
  });

  test("has the user's own files on request, and never an external one", async () => {
    const { sent } = await runCase([], { ...setup, home: true });
    expect(sent).toMatch(/personal1.*personal2/);
    expect(sent).not.toMatch(/outside\d/);
  });

  test.each(['/out/notes.md', '.git/config', '~/.codex/config.toml'])(
    'is never %s, where the instructions are a link to it',
    async (target) => {
      const linked = {
        ...SKILLS,
        [target]: 'key = "outside5"',
        'AGENTS.md': { symlink: at(target) },
      };
      const { sent } = await runCase([], { files: linked, harness: 'codex', home: true });
      expect(sent).toContain('berths');
      expect(sent).not.toContain('outside5');
    },
  );

  test('is nothing in an untrusted workspace', async () => {
    expect(await runCase([], { trusted: false })).toMatchObject({ status: 'error', requests: [] });
  });

  test.each(['~/.claude/skills/personal2/SKILL.md', '.claude/skills/outside2/SKILL.md'])(
    'is nothing for %s',
    async (other) => {
      const result = await runCase([], { ...setup, path: other });
      expect(result).toMatchObject({ status: 'error', requests: [] });
    },
  );
});
