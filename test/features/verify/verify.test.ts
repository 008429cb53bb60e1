import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { FIXTURES, recordedRun } from './support';

const ALL = fs
  .readdirSync(FIXTURES, { recursive: true, encoding: 'utf8' })
  .filter((file) => file.endsWith('.json'))
  .map((file) => file.replace(/\.json$/, '').replace('\\', '/'));

test.each(ALL)('%s matches its workspace in another place', async (name) => {
  const report = await recordedRun(name).report();
  expect(report.differences).toEqual([]);
  expect(report.unknown).toEqual([]);
  // Hermes starts with one instruction file, and the others with a chain.
  expect(report.instructionFiles?.length).toBeGreaterThanOrEqual(name.startsWith('hermes') ? 1 : 3);
  expect(report.skills.map((skill) => skill.name)).toContain('tides');
  expect(JSON.stringify(report)).not.toMatch(/hello|Done\./);
});

describe.each([
  ['dsh/web-preset-loaded', 'dsh/headless-listed', 'AGENTS.md', '.dsh/skills', '.dsh'],
  ['codex/loaded-older-model', 'codex/listed', 'AGENTS.md', '.agents/skills', '.codex'],
  ['claude-code/loaded', 'claude-code/listed', 'CLAUDE.md', '.claude/skills', '.claude'],
])('%s', (loaded, listed, file, skills, home) => {
  const tides = `${skills}/tides/SKILL.md`;

  test('tells a loaded skill from a listed one, and leaves out the shipped ones', async () => {
    expect(await recordedRun(loaded).skills()).toEqual(['currents true false', 'tides true true']);
    expect(await recordedRun(listed).skills()).toEqual(['currents true false', 'tides true false']);
  });

  test.each([
    ['a changed word', (text: string) => text.replace('tests', 'checks')],
    ['a line added', (text: string) => `${text}Mind the tide.\n`],
    ['the heading removed', (text: string) => text.replace('# Harbour\n\n', '')],
    ['all but the heading removed', () => '# Harbour\n'],
  ])('blames the edited file alone for %s', async (_, edit) => {
    const run = recordedRun(loaded);
    const before = run.read(file);
    run.write(file, edit(before));
    expect(await run.differences()).toEqual([`instructions ${file}`]);
    const [difference] = (await run.report()).differences;
    expect(difference?.logged?.trim()).toBe(before.trim());
    expect(difference?.current?.trim()).toBe(edit(before).trim());
  });

  test('tells two edited neighbours and the home file apart', async () => {
    const run = recordedRun(loaded);
    for (const each of [file, `web/${file}`, `~/${home}/${file}`]) run.write(each, 'All new.\n');
    const { differences } = await run.report();
    expect(differences.map(({ logged }) => logged?.trim().slice(0, 9))).toEqual([
      'Answer br',
      '# Harbour',
      'Keep comp',
    ]);
    expect(differences[0]?.path).toBe(run.at(`~/${home}/${file}`));
  });

  test('reports a deleted home file', async () => {
    const run = recordedRun(loaded);
    run.remove(`~/${home}/${file}`);
    expect(await run.differences()).toEqual([`instructions ../home/${home}/${file}`]);
  });

  test('reports a new, a deleted and a reworded skill', async () => {
    const run = recordedRun(loaded);
    run.write(`${skills}/winds/SKILL.md`, '---\nname: winds\ndescription: Use in a gale.\n---\n');
    run.remove(`${skills}/currents`);
    run.write(tides, run.read(tides).replace('high and low', 'deep'));
    expect((await run.skills()).sort()).toEqual([
      'currents true false',
      'tides true true',
      'winds false false',
    ]);
    const messages = (await run.report()).differences.map(({ message }) => message);
    expect(messages).toContain('The run did not list the skill `winds`. Now it would.');
    expect(messages).toContain('The run listed the skill `currents`, which is gone.');
    expect(messages).toContain('The description of the skill `tides` has changed since the run.');
  });

  test("compares a skill's body only if the run loaded it", async () => {
    const run = recordedRun(loaded);
    for (const each of [tides, `${skills}/currents/SKILL.md`])
      run.write(each, `${run.read(each)}More.\n`);
    expect(await run.differences()).toEqual([`skills ${tides}`]);
  });

  test("finds the run's folder below the checkout's root", async () => {
    const run = recordedRun(loaded);
    expect(await run.report(undefined, run.at('.'))).toMatchObject({
      cwd: run.cwd,
      differences: [],
    });
  });

  test('a log that ends early proves nothing', async () => {
    const run = recordedRun(loaded);
    const report = await run.report(run.records().slice(0, loaded.startsWith('codex') ? 2 : 4));
    expect(report).toMatchObject({ differences: [], instructionFiles: null });
    expect(report.skills.map((skill) => skill.listed)).toEqual([null, null]);
    expect(report.unknown).toContain('The log ends before the first request.');
  });

  test('skips records of any other shape', async () => {
    const run = recordedRun(loaded);
    const types = run
      .records()
      .map(({ type }) => type)
      .filter((type) => type !== 'session');
    const odd = types.flatMap((type) => [
      { type },
      { type, data: 1, payload: [], attachment: null, message: 'x' },
    ]);
    const [first, ...rest] = run.records();
    expect(await run.differences([first, null, 7, [], ...odd, ...rest])).toEqual([]);
  });
});

test.each(['dsh/failed-load', 'claude-code/failed-load'])('%s loaded nothing', async (name) => {
  expect(await recordedRun(name).skills()).toEqual(['currents true false', 'tides true false']);
});

test('says which files arrived cut', async () => {
  const statuses = async (name: string) =>
    (await recordedRun(name).report()).instructionFiles?.map(
      ({ status, sentBytes }) => `${status} ${sentBytes}`,
    );
  expect(await statuses('dsh/headless-cut')).toEqual(['omitted 0', 'omitted 0', 'truncated 566']);
  expect(await statuses('codex/cut')).toEqual(['loaded 15', 'loaded 73', 'truncated 127']);
});

test('does not claim to know whether Codex cut a file that is now longer', async () => {
  const run = recordedRun('codex/cut');
  run.remove('~/.codex/config.toml');
  const { differences } = await run.report();
  expect(differences).toMatchObject([{ path: run.at('web/AGENTS.md') }]);
  expect(differences[0]?.message).toBe(
    'The run sent the first 127 bytes of this file, and now 460 would be sent. It was cut, or has grown since.',
  );
});

test('a root file that grew cuts the nested one in Codex', async () => {
  const run = recordedRun('codex/listed');
  run.write('AGENTS.md', run.read('AGENTS.md').padEnd(32_760, 'More.\n'));
  expect(await run.differences()).toEqual(['instructions AGENTS.md', 'instructions web/AGENTS.md']);
});
