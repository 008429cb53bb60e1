import { pathToFileURL } from 'node:url';
import { describe, expect, test } from 'vitest';
import { gitIn, repository } from '../support/repository';
import { skill } from '../support/workspace';
import { sandbox } from '../support/sandbox';

const ENV = { env: { PATH: process.env.PATH! } };

describe("a stale path without git's history", () => {
  function cloned(...flags: string[]) {
    const origin = repository({
      'AGENTS.md': 'See `src/tides.ts`.',
      'src/tides.ts': '',
      'src/a.ts': '',
    });
    origin.git('rm', '-q', 'src/tides.ts');
    origin.git('commit', '-qm', 'Remove it');
    origin.git('config', 'uploadpack.allowFilter', 'true');
    const box = sandbox({}, { git: false });
    gitIn(box.at('.'), 'clone', '-q', ...flags, pathToFileURL(origin.at('.')).href, '.');
    return box;
  }

  test('is a finding in a whole clone, where nothing is unchecked', () => {
    expect(cloned().json(['check'], ENV)).toMatchObject({
      findings: [{ rule: 'reference/path' }],
      unchecked: [],
    });
  });

  test.each([
    ['--depth=1', 'shallow'],
    ['--filter=tree:0', 'Git says'],
  ])('is unchecked after %s', (flag, why) => {
    const { json, at } = cloned(flag);
    expect(json(['check'], ENV)).toMatchObject({
      findings: [],
      unchecked: [{ path: at('AGENTS.md'), reason: expect.stringContaining(why) }],
    });
  });

  test('is unchecked where git refuses the checkout, and so are tracked files that are ignored', () => {
    const { json, write } = cloned();
    write('.gitignore', 'vendor');
    const { unchecked } = json(['check'], {
      env: { ...ENV.env, GIT_TEST_ASSUME_DIFFERENT_OWNER: '1' },
    });
    expect(unchecked.map(({ reason }: { reason: string }) => reason)).toEqual([
      expect.stringMatching(/ignored folder.*dubious ownership/),
      expect.stringMatching(/Stale paths.*dubious ownership/),
    ]);
  });

  test.each(['pretty', 'compact', 'github', 'sarif'])(
    'gets one line in %s, and fails no run',
    (format) => {
      const { status, stdout, stderr } = cloned('--depth=1').run(
        ['check', '--format', format, '--max-warnings', '0'],
        ENV,
      );
      expect(stdout + stderr).toMatch(/Not everything was checked.*AGENTS.md.*shallow/);
      expect(status).toBe(0);
    },
  );

  test('is nothing to speak of where every path exists', () => {
    const { json, write } = cloned('--depth=1');
    write('AGENTS.md', 'See `src/a.ts`.');
    expect(json(['check'], ENV).unchecked).toEqual([]);
  });
});

test('the catalog of every package has its budget checked', () => {
  const skills = (folder: string, count: number, description: string) =>
    Array.from({ length: count }, (_, n) => [
      `${folder}/.claude/skills/s${n}/SKILL.md`,
      skill(`s${n}`, description),
    ]);
  const small = Array.from({ length: 9 }, (_, n) => skills(`p${n}`, 22, 'Use for tides.')).flat();
  const { json, write } = sandbox({
    'preamble.yaml': 'harnesses: [claude-code]',
    ...Object.fromEntries([...small, ...skills('wide', 21, `Use for ${'tides '.repeat(250)}`)]),
  });
  const { findings } = json(['check', '--rule', 'skill/catalog-budget']);
  expect(findings).toMatchObject([{ path: expect.stringContaining('wide') }]);

  for (const [path, text] of skills('.', 21, `Use for ${'ports '.repeat(250)}`))
    write(path!, text!);
  expect(json(['check', '--rule', 'skill/catalog-budget']).unchecked).toHaveLength(10);
});

test('a removed skill is missed however many others there are', () => {
  const many = Array.from({ length: 210 }, (_, n) => [
    `.dsh/skills/s${n}/SKILL.md`,
    skill(`s${n}`),
  ]);
  const box = repository({
    ...Object.fromEntries(many),
    '.agents/skills/berths/SKILL.md': skill('berths'),
    '.agents/skills/tide-chart/SKILL.md': skill('tide-chart'),
    'AGENTS.md': 'Start with /tide-chart today.',
  });
  box.git('rm', '-rq', '.agents/skills/tide-chart');
  box.git('commit', '-qm', 'Remove it');
  expect(box.json(['check', '--rule', 'reference/name'], ENV).findings).toHaveLength(1);
});

test.each(['app/templates', 'app/fixtures/mail'])('an AGENTS.md in %s is checked', (folder) => {
  const { json } = sandbox({
    'AGENTS.md': 'Be brief.',
    [`${folder}/AGENTS.md`]: 'Keep it small.\n'.repeat(3000),
  });
  expect(json(['check'])).toMatchObject({
    findings: [{ rule: 'instructions/budget' }],
    unchecked: [],
  });
});

test('a sample is said to be unchecked, and `why` knows where it would be read', () => {
  const path = 'test/fixtures/app/AGENTS.md';
  const { json, at, write } = sandbox({ 'AGENTS.md': 'Be brief.', [path]: 'Be kind.' });
  expect(json(['check']).unchecked).toMatchObject([{ path: at(path) }]);
  expect(json(['check', 'test/fixtures']).unchecked).toEqual([]);
  expect(json(['why', path, '--harness', 'codex']).harnesses[0].reason).toContain(
    'starts in `test/fixtures/app`',
  );
  write('preamble.yaml', 'ignore: [test]');
  expect(json(['check']).unchecked).toEqual([]);
});

test('a named file that nothing reads, and a rule that stops, are unchecked', () => {
  const { json, at } = sandbox({ 'AGENTS.md': 'a\u202e\n'.repeat(1001), 'notes.md': '' });
  expect(json(['check', 'AGENTS.md', 'notes.md']).unchecked).toEqual([
    { path: at('notes.md'), reason: expect.stringContaining('No harness') },
    { path: at('AGENTS.md'), reason: expect.stringContaining('1,000') },
  ]);
});

test('a settings file past the size limit is unchecked, and no shared report names one of the home', () => {
  const box = sandbox({
    'CLAUDE.md': '@~/notes.md',
    '~/notes.md': 'Be brief.',
    '~/.claude.json': ' '.repeat(9 * 1024 * 1024),
  });
  expect(box.json(['check']).unchecked).toEqual([
    {
      path: expect.stringMatching(/\.claude\.json$/),
      reason: expect.stringContaining('8,388,608 bytes'),
    },
  ]);
  const { stdout, stderr } = box.run(['check', '--format', 'github']);
  expect(stdout).not.toContain('.claude.json');
  expect(stderr).toContain('.claude.json');
});

test('a glob that OpenCode also tries above the project is unchecked', () => {
  const files = { 'opencode.json': '{"instructions": ["**/style.md"]}', 'style.md': 'Be brief.' };
  expect(sandbox(files, { git: false }).json(['check']).unchecked).toEqual([
    { reason: expect.stringContaining('above the project') },
  ]);
  expect(repository(files).json(['check'], ENV).unchecked).toEqual([]);
});
