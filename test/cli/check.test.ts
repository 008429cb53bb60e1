import { once } from 'node:events';
import fs from 'node:fs';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { LIMITS } from '../../server/src/files/limits';
import { skill } from '../support/workspace';
import { repository } from '../support/repository';
import { LATE, sandbox, shown, SKILL } from '../support/sandbox';

const rulesOf = (report: { findings: { rule: string }[] }) =>
  report.findings.map(({ rule }) => rule);

test('--json gives each finding and a summary', () => {
  const { run, at } = sandbox({ [SKILL]: skill('Tide_Chart'), 'AGENTS.md': 'Be brief.' });
  const { stdout, stderr, status } = run(['check', '--json']);
  expect([status, stderr]).toEqual([1, '']);
  expect(JSON.parse(stdout)).toEqual({
    findings: [
      {
        rule: 'skill/name-format',
        severity: 'error',
        message: expect.stringContaining('`tide-chart`'),
        path: at(SKILL),
        ...{ line: 2, column: 7, endLine: 2, endColumn: 17 },
        harnesses: ['dsh'],
        fixable: true,
        fixes: [
          {
            title: expect.stringContaining('tide-chart'),
            safe: true,
            edits: [
              {
                path: at(SKILL),
                line: 2,
                column: 7,
                endLine: 2,
                endColumn: 17,
                text: 'tide-chart',
              },
            ],
          },
        ],
        related: [],
      },
    ],
    notModelled: [],
    summary: { files: 2, errors: 1, warnings: 0, infos: 0 },
    unchecked: [],
  });
});

test('warnings fail only past --max-warnings', () => {
  const { run } = sandbox({ [SKILL]: skill('tide-chart', LATE) });
  const statuses = [[], ['--max-warnings', '1'], ['--max-warnings', '0']].map(
    (flags) => run(['check', ...flags]).status,
  );
  expect(statuses).toEqual([0, 0, 1]);
});

describe('what is checked', () => {
  const entries = {
    [SKILL]: skill('Tide_Chart'),
    'web/AGENTS.md': 'Greet <<name>>.',
    'README.md': 'Greet <<name>>.',
    '~/.dsh/skills/moon/SKILL.md': skill('moon', LATE),
  };

  test('is what lies under the paths, and the homes', () => {
    const { json } = sandbox(entries);
    expect(rulesOf(json(['check', 'web']))).toEqual(['template/unfilled', 'skill/trigger-first']);
    expect(rulesOf(json(['check', '--no-home'], { cwd: 'web' }))).toEqual(['template/unfilled']);
    expect(rulesOf(json(['check', SKILL, '.dsh', '--no-home']))).toEqual(['skill/name-format']);
  });

  test('is not a file that no harness reads, and it says so', () => {
    const { stdout, stderr, status } = sandbox(entries).run([
      'check',
      'README.md',
      '--no-home',
      '--json',
    ]);
    expect([status, JSON.parse(stdout).summary.files]).toEqual([0, 0]);
    expect(stderr).toContain('README.md was not checked');
  });

  test('is judged by the harnesses that --harness names', () => {
    const { json } = sandbox({ '.agents/skills/tides/SKILL.md': skill('Tides') });
    const errorsIn = (...ids: string[]) =>
      json(['check', ...ids.flatMap((id) => ['--harness', id])]).summary.errors;
    expect([errorsIn('codex'), errorsIn('dsh', 'codex')]).toEqual([0, 1]);
  });

  test('without git, owes nothing to the folders beside it', () => {
    const { json } = sandbox(
      { 'a/.agents/skills/x/SKILL.md': skill('X_Y'), 'b/CLAUDE.md': 'Hi.' },
      { git: false },
    );
    expect(json(['check', 'a']).findings[0]).toMatchObject({
      severity: 'error',
      harnesses: ['dsh'],
    });
  });
});

describe('wrong usage ends with status 2 and no results', () => {
  test.each([
    [['check', 'missing'], 'missing does not exist'],
    [['check', '--harness', 'claude'], 'Did you mean `claude-code`?'],
    [['check', '--format', 'xml'], 'pretty, json, sarif, github, compact'],
    [['check', '--max-warnings', 'few'], 'whole number'],
    [['check', '--profile', 'desk'], 'web, headless'],
    [['check', '--preset', 'ops'], 'no preset `ops`'],
    [['check', '--fix', '--watch'], 'cannot be used with'],
    [['chekc'], 'Did you mean check?'],
  ])('%j', (args, message) => {
    const { status, stdout, stderr } = sandbox({ [SKILL]: skill('tide-chart') }).run(args);
    expect([status, stdout]).toEqual([2, '']);
    expect(stderr).toContain(message);
  });

  test('as does a wrong config, with every fault', () => {
    const { status, stdout, stderr } = sandbox({ 'preamble.yaml': 'harness: dsh\nlimit: {}' }).run([
      'check',
    ]);
    expect([status, stdout]).toEqual([2, '']);
    expect(stderr.split('\n').slice(0, 2)).toEqual([
      'preamble.yaml:1:1: Unknown key `harness`. Did you mean `harnesses`?',
      'preamble.yaml:2:1: Unknown key `limit`. Did you mean `limits`?',
    ]);
  });
});

test("a nested project's wrong config hides no other finding", () => {
  const { run } = sandbox({ [SKILL]: skill('Tide_Chart'), 'web/preamble.yaml': 'limit: {}' });
  const { status, stdout } = run(['check', '--json']);
  expect([status, rulesOf(JSON.parse(stdout))]).toEqual([
    2,
    ['skill/name-format', 'config/invalid'],
  ]);
});

describe('a long report', () => {
  const many = Object.fromEntries(
    Array.from({ length: 500 }, (_, index) => [
      `.dsh/skills/s${index}/SKILL.md`,
      skill(`S_${index}`, `Use when asked about port${index}.`),
    ]),
  );

  test('is complete through a pipe', () => {
    expect(sandbox(many).json(['check']).findings).toHaveLength(500);
  });

  test('ends quietly when its reader leaves', async () => {
    const child = sandbox(many).start(['check', '--json']);
    let stderr = '';
    child.stderr.on('data', (chunk) => (stderr += chunk));
    child.stdout.once('data', () => child.stdout.destroy());
    const [status] = await once(child, 'close');
    expect([status, stderr]).toEqual([1, '']);
  });
});

describe.runIf(process.platform === 'linux')('on Linux', () => {
  test('a full stdout gives one line', () => {
    const full = fs.openSync('/dev/full', 'w');
    onTestFinished(() => fs.closeSync(full));
    const { status, stderr } = sandbox({ [SKILL]: skill('A') }).run(['check'], { stdout: full });
    expect([status, stderr]).toEqual([2, 'preamble: The output could not be written (ENOSPC).\n']);
  });

  test('a folder or file whose name is not UTF-8 is reported', () => {
    const { at, json } = sandbox({ [SKILL]: skill('A'), '.claude/agents/.keep': '' });
    fs.mkdirSync(Buffer.from(at('café'), 'latin1'));
    fs.writeFileSync(Buffer.from(at('.claude/agents/café.md'), 'latin1'), '');
    const { findings } = json(['check']);
    expect(rulesOf({ findings }).sort()).toEqual(['file/limit', 'file/limit', 'skill/name-format']);
    expect(JSON.stringify(findings)).toContain('UTF-8');
  });
});

test('a file past our size limit is no verdict of a harness', () => {
  const { run, json } = sandbox({ 'AGENTS.md': Buffer.alloc(LIMITS.fileBytes + 1, 'x') });
  const { status, stderr } = run(['render', '--harness', 'codex']);
  expect([status, stderr]).toEqual([1, expect.stringContaining('AGENTS.md')]);
  const { harnesses } = json(['why', 'AGENTS.md', '--harness', 'codex']);
  expect(harnesses).toMatchObject([{ status: 'not-modelled' }]);
});

test.each([
  ['claude-code', 'CLAUDE.md'],
  ['gemini', 'GEMINI.md'],
  ['qwen-code', 'QWEN.md'],
  ['copilot', 'AGENTS.md'],
])('nor is an import past it, in %s', (id, name) => {
  const { run, json } = sandbox({
    [name]: '@big.md\n',
    'big.md': Buffer.alloc(LIMITS.fileBytes + 1, 'x'),
  });
  const { status, stderr } = run(['render', '--harness', id]);
  expect([status, stderr]).toEqual([1, expect.stringContaining("Preamble's limit")]);
  expect(json(['why', 'big.md', '--harness', id]).harnesses).toMatchObject([
    { status: 'not-modelled' },
  ]);
  expect(rulesOf(json(['check', '--harness', id]))).toEqual(['file/limit']);
});

test('a baseline is written whole, and never over a folder', () => {
  const { run, read, at } = sandbox({ [SKILL]: skill('A') });
  expect(run(['check', '--write-baseline', 'ci/accepted.json']).status).toBe(0);
  expect(read('ci/accepted.json')).toContain('skill/name-format');
  expect(fs.readdirSync(at('ci'))).toEqual(['accepted.json']);
  const { status, stderr } = run(['check', '--write-baseline', 'ci']);
  expect([status, stderr]).toEqual([2, expect.stringContaining('not a file')]);
});

test('--watch reports edits, new files and a broken config', async () => {
  const { start, write } = sandbox({ [SKILL]: skill('Tide_Chart') });
  const child = start(['check', '--watch', '--format', 'compact']);
  let output = '';
  child.stdout.on('data', (chunk) => (output += chunk));
  const sees = (text: string) => vi.waitFor(() => expect(output).toContain(text), 60_000);
  try {
    await sees('[skill/name-format]');
    write(SKILL, skill('tide-chart', LATE));
    await sees('[skill/trigger-first]');
    write('~/.dsh/skills/moon/SKILL.md', skill('moon', 'Prints phases.'));
    await sees(shown('moon/SKILL.md'));
    write('preamble.yaml', 'limit: {}');
    await sees('[config/invalid]');
  } finally {
    child.kill();
    await once(child, 'close');
  }
});

test('the terminal filters by rule and by severity', () => {
  const { json } = sandbox({
    '.dsh/skills/a/SKILL.md': skill('Bad_A', 'Prints tides. Use when sailing.'),
  });
  const rules = (...flags: string[]) =>
    json(['check', ...flags]).findings.map(({ rule }: { rule: string }) => rule);
  expect(rules('--severity', 'error')).toEqual(['skill/name-format']);
  expect(rules('--rule', 'skill/trigger-first')).toEqual(['skill/trigger-first']);
});

test('a path that git once had is gone', () => {
  const repo = repository({
    'AGENTS.md': 'Read `docs/tides.md` and `docs/never.md`.\n',
    'docs/tides.md': 'A.',
  });
  repo.git('rm', 'docs/tides.md');
  repo.git('commit', '-m', 'Remove');
  const { findings } = sandbox({}).json(['check', repo.at('.')], {
    env: { PATH: process.env.PATH! },
  });
  expect(findings).toMatchObject([
    { rule: 'reference/path', message: expect.stringContaining('`docs/tides.md` no longer') },
  ]);
});
