import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { mockModel } from '../support/mock-model';
import { commitAll, gitIn } from '../support/repository';
import { skill } from '../support/workspace';
import { sandbox } from '../support/sandbox';

const CANARY = /canary/i;
const ENV = { env: { PATH: process.env.PATH! } };
const HIGH_WATER = 'Use when asked for times of high water at Dover and Calais';
const HARNESSES =
  'harnesses: [dsh, codex, claude-code, gemini, opencode, copilot, qwen-code, qwenpaw]\n';
/** Each line would be quoted by some rule. */
const SECRET = [
  'machine example.invalid password canary1 <<canary_two>> @canary3.md \u202e',
  '<!-- section: canary4 order=canary5 -->',
  'See [it](canary6.md), `npm run canary7` and /Users/canary8/notes.txt.',
].join('\n');

const OUTSIDE = {
  '../out/secret.md': SECRET,
  '../out/import.md': SECRET,
  '../out/glob.md': SECRET,
  '../out/system.md': SECRET,
  '../out/part.md': `---\nvariables: { canary_port: canary9 }\n---\n${SECRET}`,
  '../out/tools.yaml': '- name: canary tool\n  parameters: { type: canary10 }\n- canary11: [',
  '../out/settings.json': '{"canary12": canary13}',
  '../out/Makefile': 'ship-canary:\n\ttrue\n',
  '../out/skills/almanac/SKILL.md': skill('Canary_Name', `${HIGH_WATER} canary14.`) + SECRET,
  '../out/skills/broken/SKILL.md': '---\nname: broken\ndescription: [canary15: x\n---\n',
  '../out/agents/pilot.md':
    '---\nname: canary-pilot\ndescription: canary16\ncolor: [canary17]\n---\n',
  '../out/home/.codex/AGENTS.md': SECRET,
  '~/.netrc': SECRET,
  '~/.claude/.credentials.json': SECRET,
};

/** Every way in which a project file reaches another, as files and as links. */
const WAYS: Record<string, [files: Record<string, string>, links?: Record<string, string>]> = {
  'an include': [
    {
      'a.system.md': '---\ninclude: [../out/part.md, ../home/.netrc]\n---\nGo to <<cannry_port>>.',
      'b.system.md': '---\ntools: ../out/tools.yaml\n---\nBe brief.',
    },
  ],
  "an import, a Makefile or a harness's settings": [
    {
      'CLAUDE.md': '@../out/import.md @~/.netrc @~/.claude/.credentials.json @.git/token',
      'GEMINI.md': '@../out/import.md',
      'QWEN.md': '@../out/import.md',
      '.github/copilot-instructions.md': '@../../out/import.md',
      Makefile: 'include ../out/Makefile\n',
      'AGENTS.md': 'Run `make ship`.',
      'opencode.json': '{"instructions": ["../out/g*.md", "~/.netrc"]}',
      '.codex/config.toml': 'model_instructions_file = "../../out/system.md"',
      'agent.json': '{"system_prompt_files": ["../out/secret.md"]}',
    },
  ],
  'a link': [
    { '.agents/skills/tides/SKILL.md': `${skill('tides', `${HIGH_WATER}.`)}Run \`/canry-pilot\`.` },
    {
      'web/AGENTS.md': '../out/secret.md',
      'c.system.md': '../out/part.md',
      '.claude/skills': '../out/skills',
      '.agents/skills/almanac': '../out/skills/almanac',
      '.claude/agents': '../out/agents',
      '.gemini/settings.json': '../out/settings.json',
    },
  ],
  '`home`': [{ 'preamble.yaml': `${HARNESSES}home: ../out/home\n` }],
  'a linked config': [{}, { 'preamble.yaml': '../out/tools.yaml' }],
};

/** How each command is run. Only the preview may show the text, and two commands read no project. */
const RUNS: Record<string, string[][]> = {
  check: [
    ...['pretty', 'json', 'sarif', 'github', 'compact'].map((format) => ['--format', format]),
    ['--since', 'HEAD', '--json'],
    ['--write-baseline', 'baseline.json'],
    ['--fix'],
  ],
  fix: ['template/undefined', 'reference/script'].map((rule) => [rule, '--write']),
  generate: [['a.system.md', '--lang', 'python', '--out', 'a.py']],
  why: [['--all', '--json'], ['.claude/skills/almanac/SKILL.md']],
  cost: [['a.system.md'], ['--json']],
  diff: [
    ['HEAD', '--patch'],
    ...['json', 'markdown'].map((format) => ['HEAD', '--format', format]),
  ],
  verify: [[]],
  connect: [['claude-code', '--write']],
  // It needs a server, so it has tests of its own below.
  test: [],
  init: [[]],
  unify: [[], ['--write', '--no-links', '--json']],
  render: [],
  explain: [],
  lsp: [],
  help: [],
};

function projectWith(way: string) {
  const [files, links = {}] = WAYS[way]!;
  const box = sandbox(
    { ...OUTSIDE, 'preamble.yaml': HARNESSES, 'AGENTS.md': 'Be brief.' },
    { git: false },
  );
  commitAll(box.at('.'));
  for (const [name, text] of Object.entries({ ...files, '.git/token': SECRET }))
    box.write(name, text);
  for (const [name, target] of Object.entries(links)) {
    box.write(name, '');
    fs.rmSync(box.at(name));
    fs.symlinkSync(box.at(target), box.at(name));
  }
  return box;
}

describe('text from outside the project', () => {
  test('is looked for in every command', () => {
    const help = sandbox({}).run(['--help']).stdout.split('Check and fix:')[1]!;
    expect(help.match(/(?<=^ {2})\w+/gm)?.sort()).toEqual(Object.keys(RUNS).sort());
  });

  test.each(Object.keys(WAYS))('is in no report and no file, through %s', (way) => {
    const { run, at } = projectWith(way);
    for (const [command, runs] of Object.entries(RUNS)) {
      for (const args of runs) {
        const { stdout, stderr } = run([command, ...args], ENV);
        expect.soft(stdout + stderr, [command, ...args].join(' ')).not.toMatch(CANARY);
      }
    }
    const edited = ['AGENTS.md', 'CLAUDE.md', 'web/AGENTS.md', 'a.system.md'].map(at);
    expect(run(['after-edit', 'dsh', ...edited], ENV).stdout).not.toMatch(CANARY);
    gitIn(at('.'), 'add', '-A');
    expect(gitIn(at('.'), 'diff', '--cached')).not.toMatch(CANARY);
  });

  test.each(Object.keys(WAYS))('is in no request to a model, through %s', async (way) => {
    const box = projectWith(way);
    const mock = await mockModel();
    const cases = (query: string) => JSON.stringify([{ query, should_trigger: true }]);
    box.write('../out/cases.json', cases('canary18'));
    box.write('../out/skills/almanac/triggers.json', cases('canary19'));
    box.write('charts/SKILL.md', skill('charts'));
    box.write('charts/triggers.json', cases('A chart, please.'));
    fs.symlinkSync(box.at('../out/cases.json'), box.at('charts/eval_queries.json'));
    for (const harness of ['claude-code', 'codex', 'opencode', 'gemini']) {
      const flags = ['--harness', harness, '--home', '--since', 'HEAD', '--runs', '1', '--json'];
      const { stdout, stderr } = await box.finish(['test', ...mock.flags, ...flags], ENV);
      expect.soft(stdout + stderr, harness).not.toMatch(CANARY);
    }
    expect(mock.sent()).not.toMatch(CANARY);
    // A config that cannot be read stops the command.
    expect(mock.sent().includes('A chart, please.')).toBe(way !== 'a linked config');
  });

  test('is in the preview, and a finding on it gives its name and size', () => {
    const { run, json } = projectWith('a link');
    expect(run(['render', '--harness', 'codex', '--cwd', 'web']).stdout).toContain('canary1');
    const { message, fixes } = json(['check', '--rule', 'file/hidden-text', 'web']).findings[0];
    expect(message).toContain(`secret.md (${Buffer.byteLength(SECRET)} bytes)`);
    expect(fixes).toEqual([]);
  });

  test('stops `generate`, which names it', () => {
    const box = sandbox({
      'a.system.md': '---\ninclude: [../key.md]\n---\n',
      '../key.md': 'canary',
    });
    const { status, stdout, stderr } = box.run(['generate', 'a.system.md', '--lang', 'python']);
    expect([status, stdout]).toEqual([1, '']);
    expect(stderr).toContain('key.md (6 bytes)');
  });
});

describe("the user's home", () => {
  const inHome = (home: string) => ({
    '.agents/skills/tides/SKILL.md': skill('tides', `${HIGH_WATER}.`),
    '.agents/skills/berths/SKILL.md': skill('berths', 'Lists berths.'),
    [`${home}/.dsh/skills/canary/SKILL.md`]: skill('canary', `${HIGH_WATER}.`),
    [`${home}/.dsh/skills/canary-two/SKILL.md`]: 'No canary frontmatter.',
  });

  test.each(['sarif', 'github'])('is not in %s, and fails no run there', (format) => {
    const { run } = sandbox(inHome('~'));
    expect(run(['check'])).toMatchObject({ status: 1, stdout: expect.stringMatching(CANARY) });
    const { status, stdout, stderr } = run(['check', '--format', format]);
    expect(stdout).not.toMatch(CANARY);
    expect(stdout).toContain('berths');
    expect(stderr).toMatch(/^3 findings were left out/m);
    expect(status).toBe(0);
  });

  test('is sent to a model only with --home', async () => {
    const cases = '[{"query": "High water?", "should_trigger": true}]';
    const { finish } = sandbox({ ...inHome('~'), '.agents/skills/tides/triggers.json': cases });
    const mock = await mockModel();
    const args = ['test', ...mock.flags, '--harness', 'dsh'];
    await finish(args);
    expect(mock.sent()).toContain('berths');
    expect(mock.sent()).not.toMatch(CANARY);
    await finish([...args, '--home']);
    expect(mock.sent()).toMatch(CANARY);
  });

  test('is not in a baseline', () => {
    const { run, read } = sandbox(inHome('~'));
    expect(run(['check', '--write-baseline', 'b.json']).stderr).toContain(
      '3 findings were left out',
    );
    expect(read('b.json')).not.toMatch(CANARY);
    expect(read('b.json')).toContain('berths');
  });

  test('is not quoted with --no-home', () => {
    const { run } = sandbox({
      ...inHome('~'),
      '~/.agents/skills/a-canary/SKILL.md': skill('a-canary', `${HIGH_WATER}.`),
    });
    expect(run(['check', '--no-home']).stdout).not.toMatch(CANARY);
  });

  test("is the project's where it lies in the project", () => {
    const { run } = sandbox({ ...inHome('team'), 'preamble.yaml': 'home: team' });
    expect(run(['check', '--format', 'github'])).toMatchObject({
      status: 1,
      stdout: expect.stringContaining('canary-two'),
    });
  });
});

test("git's own files make no word private", () => {
  const { json } = sandbox({
    '.git/info/exclude': '# maxBytes',
    'AGENTS.md': 'Keep it small.\n'.repeat(4200),
  });
  expect(json(['check', '--harness', 'dsh']).findings[0].message).toContain('`maxBytes`');
});
