import { describe, expect, test } from 'vitest';
import { sandbox } from '../support/sandbox';
import { repository } from '../support/repository';
import { inWords } from '../support/in-words';
import { memoryWorkspace, skill } from '../support/workspace';

/** Each warning as its rule, the text that it marks and what its first fix writes. */
function warnings(files: Record<string, string>) {
  const { allFindings, textAt } = memoryWorkspace(files);
  return allFindings()
    .filter(({ severity }) => severity !== 'info')
    .map(({ rule, at, fixes }) =>
      [rule, textAt(at), fixes?.[0]?.edits[0]?.text].filter(Boolean).join(' '),
    );
}

const PLUGIN = {
  '.claude-plugin/plugin.json': '{"name":"kit"}',
  'skills/tide-table/SKILL.md': skill('tide-table'),
};
const command = (body: string) => ({ 'commands/go.md': `---\ndescription: Goes.\n---\n${body}\n` });

test.each([
  [
    { 'AGENTS.md': 'See `src/tides.js`.', 'src/tides.ts': '' },
    ['reference/path src/tides.js src/tides.ts'],
  ],
  [
    { 'AGENTS.md': '\ufeffSee `src/tides.js`.\r\n', 'src/tides.ts': '' },
    ['reference/path src/tides.js src/tides.ts'],
  ],
  [{ 'AGENTS.md': 'Put it in `out/report.md`, or `owner/repo`.' }, []],
  [
    { 'AGENTS.md': 'Run `npm run tset`.', 'package.json': '{"scripts":{"test":"x"}}' },
    ['reference/script tset test'],
  ],
  [
    {
      'AGENTS.md': 'Run `npm run e2e`.',
      'package.json': '{}',
      'web/package.json': '{"scripts":{"e2e":"x"}}',
    },
    [],
  ],
  [
    { ...PLUGIN, ...command('Run `/kit:tide`, and `/kit:tide` again.') },
    ['reference/name kit:tide kit:tide-table'],
  ],
  [{ ...PLUGIN, ...command('Run `/kit:scan`.'), 'workflows/scan.js': '' }, []],
  [
    { 'AGENTS.md': 'The `/health` route answers.', '.agents/skills/heal/SKILL.md': skill('heal') },
    [],
  ],
  [
    {
      'CLAUDE.md': '@AGENTS.md\n',
      'AGENTS.md': 'A.',
      'web/CLAUDE.md': '@AGENTS.md\n',
      'web/AGENTS.md': 'B.',
    },
    [],
  ],
  [{ '.claude/commands/go.md': '---\nname: "Go: Now"\ndescription: Goes.\n---\nGo.' }, []],
  [
    { '.agents/skills/a/SKILL.md': skill('a'), 'src/sample_skills/b/SKILL.md': 'No frontmatter.' },
    [],
  ],
])('%j gives %j', (files, expected) => {
  expect(warnings(files)).toEqual(expected);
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

test('variants that each repeat a subject of their own do not compete', () => {
  const about = (subject: string) =>
    `当用户要分析${subject}健康数据、识别${subject}问题模式、评估${subject}健康状况时使用。支持与营养、慢性病、用药等其他健康数据的关联分析。`;
  const rules = (other: string) =>
    warnings({
      '.agents/skills/a/SKILL.md': skill('a', about('皮肤')),
      '.agents/skills/b/SKILL.md': skill('b', about(other)),
    }).map((each) => each.split(' ')[0]);
  expect([rules('口腔'), rules('皮肤')]).toEqual([[], ['skill/competing']]);
});

describe('the trigger rules', () => {
  const severities = (root: string, description: string) =>
    memoryWorkspace({ [`${root}/skills/a/SKILL.md`]: skill('a', description) })
      .allFindings()
      .map(({ severity }) => severity);

  test('weigh by who is there', () => {
    const late = 'Prints tides. Use when sailing.';
    expect([severities('.dsh', late), severities('.claude', late)]).toEqual([
      ['warning'],
      ['info'],
    ]);
  });

  test('take words to type for a trigger', () => {
    expect(severities('.dsh', 'Use "idea-refine" or "ideate" to trigger. Refines ideas.')).toEqual(
      [],
    );
  });

  test('are mended for a whole collection, after a review', () => {
    const late = skill('a', 'Prints tides. Use when sailing.');
    const { run, read } = sandbox({ 'skills/a/SKILL.md': late });
    expect(run(['fix', 'skill/trigger-first']).stdout).toContain(
      '+description: Use when sailing. Prints tides.',
    );
    expect(read('skills/a/SKILL.md')).toBe(late);
    run(['fix', 'skill/trigger-first', '--write']);
    expect(read('skills/a/SKILL.md')).toBe(skill('a', 'Use when sailing. Prints tides.'));
  });
});

test('a baseline accepts what is there, over moved lines, and says what is removable', () => {
  const [a, b] = ['.dsh/skills/a/SKILL.md', '.dsh/skills/b/SKILL.md'];
  const { run, write, json } = sandbox({ [a]: skill('Bad_A') });
  expect(run(['check', '--write-baseline', 'accepted.json']).status).toBe(0);
  write(a, skill('Bad_A').replace('name:', '# Moved down.\nname:').replaceAll('\n', '\r\n'));
  expect(run(['check', '--baseline', 'accepted.json']).status).toBe(0);
  write('preamble.yaml', 'baseline: accepted.json\n');
  write(b, skill('Bad_B', 'Use for berths.'));
  expect(json(['check']).findings).toMatchObject([{ path: expect.stringContaining('b') }]);
  write(a, skill('a'));
  const { stdout, stderr } = run(['check']);
  expect(stdout + stderr).toContain('removable');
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

test("the specification's limits are advice", () => {
  const extra = `compatibility: ${'a'.repeat(501)}\nallowed-tools: [Read]\n`;
  const { allFindings } = memoryWorkspace({
    '.agents/skills/a/SKILL.md': skill('a', undefined, extra),
  });
  expect(allFindings().map(({ rule, severity }) => `${rule} ${severity}`)).toEqual([
    'skill/field info',
    'skill/field info',
  ]);
});

test('a glob that could never be matched in time is refused', () => {
  const { project } = memoryWorkspace({ 'preamble.yaml': `ignore: ['${'*a'.repeat(12)}b']` });
  expect(project.config.causes.map(inWords)).toMatchObject([
    { reason: expect.stringContaining('wildcards') },
  ]);
});
