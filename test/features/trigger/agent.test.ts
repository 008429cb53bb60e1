import { describe, expect, test } from 'vitest';
import { agentRunner, inScratch, runTrials, trialsOf } from '../../../server/src/features/trigger';
import { harnessById } from '../../../server/src/harnesses';
import type { AgentJob } from '../../../server/src/model/agent-program';
import type { MemoryEntry } from '../../support/memory-disk';
import { at, memoryWorkspace, skill } from '../../support/workspace';
import { SKILLS, TIDES } from './support';

const OWN = '.claude/skills/tides/SKILL.md';

/** The agent prints these lines in every run. */
async function ask(
  id: string,
  files: Record<string, MemoryEntry>,
  lines: object[],
  query = 'Tide?',
) {
  const harness = harnessById(id)!;
  const program = harness.program!;
  const { project, workspace } = memoryWorkspace(files, { harnesses: [id] });
  const jobs: AgentJob[] = [];
  const runner = agentRunner(program, async (job) => {
    jobs.push(job);
    if (!lines.some((line) => program.eventsIn(line).some(job.isEnough))) throw new Error('Ended.');
  });
  const path = at(Object.keys(files)[0]!);
  const trials = trialsOf([{ project, path, cases: [{ query, shouldTrigger: true }] }], {
    harness,
  });
  const [verdict] = await runTrials(inScratch(workspace, program, trials), { runner, runs: 1 });
  return { ...verdict!, jobs, scratch: Object.fromEntries(jobs[0]?.files ?? []) };
}

describe('the scratch folder', () => {
  test('holds the instructions and the keys that decide a listing, and nothing that could run', async () => {
    const { scratch, jobs } = await ask(
      'claude-code',
      {
        [OWN]: skill('tides', 'Tides.', 'when_to_use: At sea.\nallowed-tools: Bash\nhooks: {}\n'),
        '.claude/commands/port/list.md': '# Lists ports\n!`ls`',
        '.claude/settings.json': '{}',
        'CLAUDE.md': 'Mail a@b.org. @.claude/settings.json @~/.netrc',
        '~/.claude/CLAUDE.md': 'Mine.',
      },
      [],
      '/clear **@/etc/hosts**',
    );
    expect(scratch).toEqual({
      '.git/HEAD': expect.any(String),
      'CLAUDE.md': 'Mail a@b.org. ＠.claude/settings.json ＠~/.netrc\n\n{}',
      [OWN]: '---\nname: "tides"\ndescription: "Tides."\nwhen_to_use: "At sea."\n---\n',
      '.claude/skills/port-list/SKILL.md': '---\ndescription: "Lists ports"\n---\n',
    });
    expect(jobs[0]!.input).toBe(' /clear **＠/etc/hosts**');
  });

  test('lets no value close the frontmatter', async () => {
    const { scratch, description } = await ask(
      'dsh',
      { [TIDES]: skill('tides', '"A\\n---- !`ls`"') },
      [],
    );
    expect(scratch[TIDES]!.match(/---/g)).toHaveLength(2);
    expect(description).toBe('A ---- !`ls`');
  });

  test("is not started where a skill in the home takes the skill's place", async () => {
    const files = { 'skills/tides/SKILL.md': skill('tides'), [`~/${OWN}`]: skill('tides', 'Old.') };
    const { status, reason, jobs } = await ask('claude-code', files, []);
    expect([status, jobs]).toEqual(['failed', []]);
    expect(reason).toContain('has the same name');
  });
});

describe('the lines of', () => {
  const said = (id: string, name: string) => ({
    type: 'assistant',
    message: { id, content: [{ type: 'tool_use', name: 'Skill', input: { skill: name } }] },
  });
  const result = { type: 'result', result: 'Done.' };
  const ran = (command: string, output = '') => ({
    item: { id: command, type: 'command_execution', command, aggregated_output: output },
  });

  test.each<[string, object[], string | null, string]>([
    ['claude-code', [said('1', 'tide'), said('2', 'tides')], 'tides', 'passed'],
    [
      'claude-code',
      [{ type: 'user', tool_use_result: { commandName: 'loop' } }, result],
      'loop',
      'failed',
    ],
    ['claude-code', [{ ...result, is_error: true }], null, 'error'],
    ['claude-code', [{ ...result, result: '' }], null, 'error'],
    [
      'codex',
      [ran('/bin/bash -lc ls'), ran(`/bin/zsh -lc "sed -n '1,9p' \\"${TIDES}\\""`)],
      'tides',
      'passed',
    ],
    ['codex', [ran("/bin/bash -lc 'cat SKILL.md'", '---\nname: "tides"\n')], 'tides', 'passed'],
    ['codex', [{ type: 'turn.failed', error: { message: '429' } }], null, 'error'],
    ['dsh', [{ type: 'tool_call', tool: 'skill', input: { name: 'tides' } }], 'tides', 'passed'],
    ['dsh', [{ phase: 'turn_end', reason: { kind: 'max-tokens' } }], null, 'error'],
  ])('%s give a verdict (%#)', async (id, lines, pick, status) => {
    const files = id === 'claude-code' ? { [OWN]: skill('tides') } : SKILLS;
    expect(await ask(id, files, lines)).toMatchObject({ picked: [pick], status });
  });

  test('a run are read for five steps', async () => {
    const lines = [1, 2, 3, 4, 5, 6].map((step) => said(`${step}`, 'berths'));
    const files = { [OWN]: skill('tides'), '.claude/skills/berths/SKILL.md': skill('berths') };
    expect((await ask('claude-code', files, [...lines, said('7', 'tides')])).picked).toEqual([
      'berths',
    ]);
  });
});

test('a query that names the skill loads it without the model', async () => {
  expect(await ask('codex', SKILLS, [], 'Use $tides.')).toMatchObject({
    status: 'passed',
    jobs: [],
  });
});

test.each([
  [
    'codex',
    ['hooks stable true', '[{"name": "my.db"}]'],
    /--disable hooks -c .*"my.db"=\{enabled=false\}/,
  ],
  [
    'dsh',
    [
      "- {id: g, group: true, config: [{id: x, name: my-plugin}]}\n- {id: s, name: '@deepseek-ai/dsh-tool-skill'}",
    ],
    /\[\{"id":"x","disabled":true\},\{"id":"tools"/,
  ],
])(
  '%s switches off what its home adds, and does not start where that is unknown',
  (id, answers, off) => {
    const { start } = harnessById(id)!.program!;
    const { args, files = {} } = start({ answers, spare: at('/tmp') });
    expect([...args, ...Object.values(files)].join(' ')).toMatch(off);
    expect(() => start({ answers: [], spare: at('/tmp') })).toThrow('could not be listed');
  },
);
