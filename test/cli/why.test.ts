import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { HARNESSES } from '../../server/src/harnesses';
import { RULES } from '../../server/src/rules';
import { skill } from '../support/workspace';
import { sandbox, SKILL } from '../support/sandbox';

describe('why FILE', () => {
  test('answers for every harness, whether it applies or not', () => {
    const { json, at } = sandbox({
      'AGENTS.md': 'x'.repeat(40_000),
      'preamble.yaml': 'harnesses: dsh',
    });
    const { path, harnesses } = json(['why', 'AGENTS.md']);
    expect(path).toBe(at('AGENTS.md'));
    expect(harnesses.map(({ harness }: { harness: string }) => harness)).toEqual(
      HARNESSES.map(({ id }) => id),
    );
    expect(harnesses).toContainEqual(
      expect.objectContaining({
        harness: 'codex',
        status: 'truncated',
        bytes: 40_000,
        sentBytes: 32_768,
        applies: false,
      }),
    );
  });

  test('starts the agent here, or in --cwd; from outside the project, beside the file', () => {
    const { json, at } = sandbox({ 'web/AGENTS.md': 'Be brief.' });
    const statusIn = (cwd: string, ...flags: string[]) =>
      json(['why', at('web/AGENTS.md'), '--harness', 'codex', ...flags], { cwd }).harnesses[0]
        .status;
    expect([statusIn('.'), statusIn('web'), statusIn('.', '--cwd', 'web'), statusIn('..')]).toEqual(
      ['unseen', 'loaded', 'loaded', 'loaded'],
    );
  });

  test('knows the project through a linked folder', () => {
    const { json, at } = sandbox({ 'web/AGENTS.md': 'Be brief.' });
    fs.symlinkSync(at('.'), at('../link'), 'junction');
    expect(json(['why', '../link/web/AGENTS.md', '--harness', 'dsh'])).toMatchObject({
      path: at('../link/web/AGENTS.md'),
      harnesses: [{ status: 'on-demand', cwd: at('.') }],
    });
  });

  test('names the file responsible', () => {
    const { run } = sandbox({ 'AGENTS.md': 'Be brief.', 'AGENTS.override.md': 'Be long.' });
    const { stdout, status } = run(['why', 'AGENTS.md', '--harness', 'codex']);
    expect(status).toBe(0);
    expect(stdout).toMatch(
      /^AGENTS\.md\n.*\n\nCodex {2}overridden\n {2}.+\n {2}→ AGENTS\.override\.md:1:1\n$/,
    );
  });

  test('labels the harnesses whose requests were not recorded', () => {
    const { stdout } = sandbox({ 'AGENTS.md': 'Be brief.' }).run(['why', 'AGENTS.md', '--all']);
    expect(stdout.match(/^\w+(?=.*read from source, not verified)/gm)).toEqual([
      'Hermes',
      'Cursor',
    ]);
  });

  test('refuses a path that does not exist', () => {
    expect(sandbox({}).run(['why', 'missing.md'])).toMatchObject({ status: 2, stdout: '' });
  });
});

describe('why', () => {
  const entries = {
    'AGENTS.md': 'Be brief.',
    [SKILL]: skill('Tide_Chart'),
    '~/.codex/AGENTS.md': 'Hi.',
  };

  test('is a table of every file against every harness', () => {
    const { stdout } = sandbox(entries).run(['why', '--harness', 'dsh', '--harness', 'codex']);
    expect(stdout.split('\n\n')[0]?.split('\n')).toEqual([
      '                                 dsh      Codex',
      'AGENTS.md                        loaded   loaded',
      '~/.codex/AGENTS.md               ·        loaded',
      '.dsh/skills/tide-chart/SKILL.md  dropped  ·',
    ]);
  });

  test('gives, as JSON, what `why FILE` gives for each', () => {
    const { json } = sandbox(entries);
    const { files } = json(['why']);
    expect(files).toHaveLength(3);
    for (const file of files) expect(file).toEqual(json(['why', file.path]));
  });
});

describe('explain', () => {
  test('gives the reason, the examples and the fix', () => {
    const rule = RULES.find(({ id }) => id === 'skill/name-format')!;
    const { stdout, status } = sandbox({}).run(['explain', rule.id]);
    expect(status).toBe(0);
    for (const text of [...Object.values(rule.explain()), '  name: Tides\n', '  name: tides\n'])
      expect(stdout).toContain(text);
  });

  test('without a rule lists them all', () => {
    expect(sandbox({}).run(['explain']).stdout.match(/^\S+/gm)).toEqual(RULES.map(({ id }) => id));
  });

  test.each(['skill/name-fromat', 'name-format', 'skills/name_format'])(
    'names the nearest to %s',
    (id) => {
      const { status, stderr } = sandbox({}).run(['explain', id]);
      expect([status, stderr]).toEqual([
        2,
        expect.stringContaining('Did you mean `skill/name-format`?'),
      ]);
    },
  );
});
