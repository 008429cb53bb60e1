import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { loads, mockModel, type Asked, type Reply } from '../support/mock-model';
import { commitAll } from '../support/repository';
import { outcomeOf, sandbox } from '../support/sandbox';
import { skill } from '../support/workspace';

const TIDES = '.dsh/skills/tides/SKILL.md';
const CASES = '.dsh/skills/tides/evals/eval_queries.json';
const FILES = {
  [TIDES]: skill('tides'),
  '.dsh/skills/berths/SKILL.md': skill('berths', 'Use when asked for a berth.'),
  [CASES]: JSON.stringify([
    { query: 'High water?', should_trigger: true },
    { query: 'Can I <moor> & stay\u0007?', should_trigger: true },
    { query: 'Tell a joke.', should_trigger: false },
  ]),
};

function pick({ text, step }: Asked): Reply {
  if (step > 0 || text.includes('joke')) return { text: 'Done.' };
  return loads(text.includes('<moor>') ? 'berths' : 'tides');
}

describe('test', () => {
  test('reports counts, the skill in its place and the description, and then asks nothing again', async () => {
    const { finish, at } = sandbox(FILES);
    const mock = await mockModel(pick);
    const env = { OPENAI_API_KEY: 'sk-dummy-key', OPENAI_LOG: 'debug' };
    const { status, stdout, stderr } = await finish(['test', ...mock.flags], { env });
    expect([status, mock.requests.length]).toEqual([1, 12]);
    expect(stderr).toMatch(
      /^The project's .* go to http:\S+\/v1\. Requests: 9, with about [\d,]+ tokens/,
    );
    expect(stderr).toContain('9 of 9 runs are done.');
    for (const line of [
      '✓ 3/3  should load: High water?',
      '✓ 0/3  should not load: Tell a joke.',
      'The model picked `berths` in its place.',
      'The description as the model got it: Use when asked for tide times.',
      'dsh, mock: 2 passed, 1 failed, 0 errors.',
      "stood for the vendor's prose",
    ])
      expect(stdout).toContain(line);

    const again = await finish(['test', ...mock.flags, '--json']);
    expect([mock.requests.length, again.stderr]).toEqual([12, 'No request is needed.\n']);
    const report = JSON.parse(again.stdout);
    expect(report).toMatchObject({ harness: 'dsh', model: 'mock' });
    expect(report.summary).toEqual({ passed: 2, failed: 1, errors: 0 });
    expect(report.cases[1]).toMatchObject({
      skill: 'tides',
      path: at(TIDES),
      shouldTrigger: true,
      picked: ['berths', 'berths', 'berths'],
      status: 'failed',
      source: { path: at(CASES), line: 1 },
    });
    const kept = fs
      .readdirSync(at('~/'), { recursive: true, withFileTypes: true })
      .filter((each) => each.isFile())
      .map((each) => each.name + fs.readFileSync(`${each.parentPath}/${each.name}`, 'utf8'));
    expect(kept).toHaveLength(9);
    expect(kept + stdout + stderr).not.toContain('sk-dummy');
  });

  test("writes JUnit from Anthropic's API, with a broken case as an error", async () => {
    const { finish } = sandbox({
      ...FILES,
      '.dsh/skills/berths/triggers.json': '[{"should_trigger"',
    });
    const { baseUrl, requests } = await mockModel(pick);
    const env = { ANTHROPIC_BASE_URL: baseUrl, ANTHROPIC_API_KEY: 'dummy' };
    const flags = ['--api', 'anthropic', '--model', 'm', '--runs', '1', '--format', 'junit'];
    const { status, stdout } = await finish(['test', ...flags], { env });
    expect([status, requests[0]!.url]).toEqual([1, '/v1/messages']);
    expect(stdout).toContain('<testsuites name="preamble test" tests="4" failures="1" errors="1">');
    expect(stdout).toContain('name="should load: Can I &#60;moor&#62; &#38; stay␇?"');
    expect(stdout).toContain('<error message="The JSON is invalid here');
  });

  test.each(['.dsh/skills/tides', TIDES, CASES])('%s picks its cases alone', async (path) => {
    const files = { ...FILES, '.dsh/skills/berths/triggers.json': '{"should_trigger": ["Moor?"]}' };
    const { flags } = await mockModel();
    const { stderr } = await sandbox(files).finish(['test', path, ...flags, '--dry-run']);
    expect(stderr).toContain('Requests: 9,');
  });

  test('gives no score where the server drops the tools', async () => {
    const mock = await mockModel();
    const { status, stdout } = await sandbox(FILES).finish(['test', ...mock.flags]);
    expect([status, mock.requests.length]).toEqual([1, 10]);
    expect(stdout).toContain('No score: 3 errors.');
    expect(stdout.match(/even when asked to outright/g)).toHaveLength(1);
  });

  test('--since shows what an edit gained and lost, and asks only what changed', async () => {
    const { finish, at, write } = sandbox(FILES, { git: false });
    commitAll(at('.'));
    const mock = await mockModel((asked) =>
      asked.text.includes('for anything') ? loads('tides') : pick(asked),
    );
    const args = ['test', ...mock.flags, '--runs', '1', '--since', 'HEAD', '--json'];
    const run = async () =>
      JSON.parse((await finish(args, { env: { PATH: process.env.PATH! } })).stdout);
    expect((await run()).since).toEqual({ ref: 'HEAD', gained: 0, lost: 0, uncompared: 0 });
    expect(mock.requests).toHaveLength(4);
    write(TIDES, skill('tides', 'Use for anything.'));
    expect((await run()).cases).toMatchObject([
      { status: 'passed', before: { status: 'passed' } },
      { change: 'gained', before: { picked: ['berths'] } },
      { change: 'lost', picked: ['tides'] },
    ]);
    expect(mock.requests).toHaveLength(7);
  });

  test.skipIf(process.platform === 'win32')(
    'stops on Ctrl-C, and keeps the answers so far',
    async () => {
      const { start, finish } = sandbox(FILES);
      const mock = await mockModel((asked, index) =>
        index === 1 ? new Promise(() => child.kill('SIGINT')) : pick(asked),
      );
      const args = ['test', ...mock.flags, '--runs', '1', '--concurrency', '1'];
      const child = start([...args, '--json']);
      const { status, stdout } = await outcomeOf(child);
      expect([status, JSON.parse(stdout).summary]).toEqual([
        130,
        { passed: 1, failed: 0, errors: 2 },
      ]);
      expect((await finish([...args, '--dry-run'])).stderr).toContain('Requests: 2,');
      expect(mock.requests).toHaveLength(2);
    },
  );

  test('takes no endpoint from the project, and says what is missing', async () => {
    const mock = await mockModel();
    const { finish } = sandbox({ ...FILES, '.env': `OPENAI_BASE_URL=${mock.baseUrl}\n` });
    for (const [args, advice] of [
      [['--model', 'm', '--dry-run'], 'Set OPENAI_API_KEY, or give --base-url.'],
      [['--base-url', mock.baseUrl], 'Give either --model or --via.'],
      [['--via', 'dsh', ...mock.flags], 'takes no --api'],
      [['.dsh/skills/berths', ...mock.flags], 'No skill here has cases.'],
    ] as const) {
      const outcome = await finish(['test', ...args]);
      expect(outcome).toMatchObject({ status: 2, stderr: expect.stringContaining(advice) });
    }
    expect(mock.requests).toEqual([]);
  });
});

describe.skipIf(process.platform === 'win32')('test --via', () => {
  const loading = { type: 'tool_use', name: 'Skill', input: { skill: 'tides' } };
  const event = JSON.stringify({ type: 'assistant', message: { id: '1', content: [loading] } });

  function withAgent(script: string) {
    const box = sandbox({
      '.claude/skills/tides/SKILL.md': skill('tides'),
      '.claude/skills/tides/triggers.json': '[{"query": "High water?", "should_trigger": true}]',
      '../tmp/.keep': '',
    });
    const programs = {
      'node_modules/.bin/claude': 'echo own >&2; exit 1',
      '../bin/claude': script,
    };
    for (const [name, text] of Object.entries(programs)) {
      box.write(name, `#!/bin/sh\n${text}\n`);
      fs.chmodSync(box.at(name), 0o755);
    }
    const PATH = `${box.at('node_modules/.bin')}:${box.at('../bin')}:/usr/bin:/bin`;
    const env = { PATH, TMPDIR: box.at('../tmp'), ANTHROPIC_API_KEY: 'sk-dummy-key' };
    return async (...flags: string[]) => {
      const outcome = await box.finish(
        ['test', '--via', 'claude-code', '--runs', '1', '--json', ...flags],
        { env },
      );
      expect(
        fs.readdirSync(box.at('../tmp')).filter((name) => name.startsWith('preamble-')),
      ).toEqual([]);
      return { ...outcome, ...JSON.parse(outcome.stdout).cases[0] };
    };
  }

  test("starts the user's program and not the project's, and ends it at the load", async () => {
    const { picked, stderr } = await withAgent(`echo '${event}'; sleep 600`)();
    expect(picked).toEqual(['tides']);
    expect(stderr).toMatch(/^Claude Code runs on your login\..*your home's files/);
  });

  test.each([
    ['echo "Wrong key $ANTHROPIC_API_KEY" >&2; exit 1', 'claude: Wrong key …'],
    ['echo Hello', 'claude: It ended without an answer.'],
  ])('a program that does `%s` is an error', async (script, reason) => {
    expect(await withAgent(script)()).toMatchObject({ status: 'error', reason });
  });

  test('a program that hangs is an error', async () => {
    const { reason } = await withAgent('sleep 600')('--timeout', '1');
    expect(reason).toBe('claude: No answer came within 1 s.');
  });
});
