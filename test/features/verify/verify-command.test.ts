import { expect, test } from 'vitest';
import { jsonLines, recordedRun } from './support';

const ROLLOUT = (name: string) => `~/.codex/sessions/2026/12/25/rollout-${name}.jsonl`;

/** A project with a Codex run that loaded `tides`, and the records of one that did not. */
function history() {
  const run = recordedRun('codex/loaded');
  const loaded = run.localRecords();
  const listed = loaded.filter((record) => !JSON.stringify(record).includes("cat '"));
  const withMeta = (records: typeof loaded, meta: object) => [
    { ...records[0], payload: { ...records[0].payload, ...meta } },
    ...records.slice(1),
  ];
  return { run, loaded, listed, withMeta };
}

test('prints the contract, and exits with 1 after an edit', () => {
  const run = recordedRun('dsh/web-preset-loaded');
  const args = ['verify', run.log, '--cwd', 'web'];
  expect(run.json(args)).toMatchObject({
    harness: 'dsh',
    log: run.log,
    cwd: run.cwd,
    preset: 'ops',
    skills: [
      { name: 'currents', listed: true, loaded: false },
      { name: 'tides', listed: true, loaded: true },
    ],
    differences: [],
  });
  expect(run.run(args).status).toBe(0);
  run.write('web/AGENTS.md', 'Keep them \x1b[2Jtiny.\n');
  const { status, stdout } = run.run(args);
  expect(status).toBe(1);
  expect(stdout).toContain('Preset ops ran (profile web).');
  expect(stdout).toMatch(/-Keep components small\.\n +\+Keep them ␛\[2Jtiny\./);
});

test("takes this project's newest run: not another's, a sub-agent's or an empty one", () => {
  const { run, loaded, listed, withMeta } = history();
  run.install(ROLLOUT('z-old'), loaded, 1);
  run.install(ROLLOUT('a-new'), listed, 2);
  run.install(ROLLOUT('other'), withMeta(loaded, { cwd: `${run.at('.')}-two` }), 3);
  run.install(ROLLOUT('child'), withMeta(listed, { source: { subagent: 'review' } }), 4);
  run.install(ROLLOUT('empty'), loaded.slice(0, 1), 5);
  expect(run.json(['verify'])).toMatchObject({
    log: run.at(ROLLOUT('a-new')),
    cwd: run.cwd,
    differences: [],
  });
});

test("--last counts listings and loads, a sub-agent's among them", () => {
  const { run, loaded, listed, withMeta } = history();
  [loaded, loaded, listed, listed].forEach((records, index) =>
    run.install(ROLLOUT(`${index}`), withMeta(records, { id: `run-${index}` }), index),
  );
  const source = { subagent: { thread_spawn: { parent_thread_id: 'run-3' } } };
  run.install(ROLLOUT('child'), withMeta(loaded, { id: 'child', source }), 2);
  const usage = run.json(['verify', '--last', '3']);
  expect(usage.runs).toHaveLength(3);
  expect(usage.skills).toMatchObject([
    { name: 'currents', runs: 3, listed: 3, loaded: 0 },
    { name: 'tides', runs: 3, listed: 3, loaded: 2 },
  ]);
  expect(run.run(['verify', '--last', '9']).stdout).toMatch(
    /never loaded +currents +listed in 4, loaded in 0 of 4/,
  );
});

test('finds the logs of dsh and Claude Code in their homes', () => {
  for (const [name, file] of [
    ['dsh/headless-listed', '~/.dsh/sessions/any/session-1/session.jsonl'],
    ['claude-code/listed', '~/.claude/projects/any/1.jsonl'],
  ] as const) {
    const run = recordedRun(name);
    run.install(file, run.localRecords());
    expect(run.json(['verify'])).toMatchObject({ log: run.at(file), differences: [] });
  }
});

test('says what is wrong, and exits with 2', () => {
  const run = recordedRun('codex/listed');
  const cases: [string[], RegExp][] = [
    [[], /No log of a run in/],
    [[run.log], /\/workspace\/repo\/web, which is not here.*--cwd/],
    [[run.log, '--harness', 'dsh'], /is not a session log/],
    [['AGENTS.md'], /is not a session log/],
    [['web'], /is not a file/],
    [['--harness', 'opencode'], /reads only the logs of/],
    [[run.log, '--last', '2'], /either a log or --last/],
  ];
  for (const [args, message] of cases) {
    expect(run.run(['verify', ...args])).toMatchObject({
      status: 2,
      stdout: '',
      stderr: expect.stringMatching(message),
    });
  }
});

test.each([
  ['dsh/web-standard-listed', '~/.dsh/sessions/any/session-1/session.jsonl', 'web/AGENTS.md'],
  ['claude-code/listed', '~/.claude/projects/any/1.jsonl', 'web/CLAUDE.md'],
  ['codex/listed', ROLLOUT('1'), null],
])('%s: a folder that is gone is named, and no file above it is blamed', (name, file, sent) => {
  const run = recordedRun(name);
  run.install(file, run.localRecords());
  run.remove('web');
  for (const args of [[], [run.at(file), '--cwd', '.']]) {
    expect(run.json(['verify', ...args])).toMatchObject({
      cwd: run.at('web'),
      differences: [{ path: sent && run.at(sent) }],
      unknown: [expect.stringContaining(`${run.at('web')}, which is gone`)],
    });
  }
});

test('a run in a worktree that is gone does not blame the files around it', () => {
  const run = recordedRun('claude-code/listed');
  const [root, tree] = [run.at('.'), run.at('trees/one')].map((path) => path.replaceAll('\\', '/'));
  const log = jsonLines(run.localRecords()).replaceAll(root!, tree!);
  run.install('~/.claude/projects/any/1.jsonl', log);
  const { differences } = run.json(['verify']);
  expect(differences.map(({ path }: { path: string }) => path)).toEqual(
    ['CLAUDE.md', 'web/CLAUDE.md'].map((name) => run.at(`trees/one/${name}`)),
  );
});
