import matter from 'gray-matter';
import { describe, expect, it } from 'vitest';
import { start } from '../support/harness';
import { at, skill } from '../support/workspace';

const opencode = (files: Parameters<typeof start>[1], setup?: Parameters<typeof start>[2]) =>
  start('opencode', { '.git/HEAD': 'ref: refs/heads/main\n', ...files }, setup);
const TIDES = '.opencode/skills/tides/SKILL.md';
const json = (value: unknown) => JSON.stringify(value);

describe('instructions', () => {
  it('warns of a CLAUDE.md that an AGENTS.md further up hides', () => {
    const run = opencode(
      { 'AGENTS.md': 'Use pnpm.', 'web/CLAUDE.md': 'Be brief.' },
      { cwd: 'web' },
    );
    expect(run.marks('web/CLAUDE.md')).toEqual([
      ['instructions/overridden', 'warning', 'Be brief.'],
    ]);
    expect(run.part('web/CLAUDE.md').overriddenBy!.at.path).toBe(at('AGENTS.md'));
    expect(run.why('web/CLAUDE.md', '.').status).toBe('on-demand');
  });

  it('is quiet about a CLAUDE.md that is a link to it, or that the config names', () => {
    expect(
      opencode({ 'AGENTS.md': 'Use pnpm.', 'CLAUDE.md': { symlink: 'AGENTS.md' } }).allFindings(),
    ).toEqual([]);
    const run = opencode({
      'AGENTS.md': 'a',
      'CLAUDE.md': 'b',
      'opencode.json': json({ instructions: ['CLAUDE.md'] }),
    });
    expect(run.statuses).toEqual({ 'AGENTS.md': 'loaded', 'CLAUDE.md': 'loaded' });
    expect(run.textAt(run.part('CLAUDE.md').decidedBy!.at)).toBe('"CLAUDE.md"');
  });

  it("names the variable that switches Claude's files off, and keeps `.agents`", () => {
    const files = {
      'CLAUDE.md': 'a',
      '.claude/skills/tides/SKILL.md': skill('tides'),
      '.agents/skills/tides/SKILL.md': skill('tides'),
    };
    const run = opencode(files, { env: { OPENCODE_DISABLE_CLAUDE_CODE: '1' } });
    expect(run.statuses).toEqual({
      'CLAUDE.md': 'disabled',
      '.claude/skills/tides/SKILL.md': 'disabled',
      '.agents/skills/tides/SKILL.md': 'loaded',
    });
    expect(run.part('CLAUDE.md').reason).toContain('OPENCODE_DISABLE_CLAUDE_CODE');
    expect(run.allFindings()).toEqual([]);
  });

  it('expands globs, and says what files cannot tell', () => {
    const instructions = ['./docs/**/*.md', 'https://example.com/rules.md', '{env:MINE}/*.md'];
    const run = opencode(
      {
        'docs/a/b.md': 'b',
        'docs/z.md': 'z',
        'docs/no.txt': 'n',
        '~/m.md': 'm',
        'opencode.json': json({ instructions }),
      },
      { env: { MINE: '~' } },
    );
    expect(Object.keys(run.statuses)).toEqual(['docs/z.md', 'docs/a/b.md', '~/m.md']);
    expect(run.assembly.assumptions).toEqual([
      expect.stringContaining('sorted'),
      expect.stringContaining('example.com'),
    ]);
  });

  it('lets no config of an untrusted workspace name a file outside it', () => {
    const files = {
      '~/secret.md': 's',
      'link.md': { symlink: at('~/secret.md') },
      'opencode.json': json({ instructions: ['~/secret.md', 'link.md'] }),
    };
    expect(opencode(files, { trusted: false }).statuses).toEqual({});
    expect(Object.keys(opencode(files).statuses)).toHaveLength(2);
  });
});

describe('opencode.json', () => {
  it.each([
    ['{"instructions": nope}', 'nope'],
    ['{"instructions": "a.md"}', '"a.md"'],
    ['{"permission": {"skill": {"a": "never"}}}', '"never"'],
    ['{"permissions": []}', '"permissions"'],
  ])('refuses to start on %s', (config, marked) => {
    const run = opencode({ 'opencode.json': config });
    expect(run.refusals).toHaveLength(1);
    expect(run.marks('opencode.json')).toEqual([['harness/config', 'error', marked]]);
  });

  it.each(['', '\ufeff{\r\n// note\r\n"a": [1,],}', '{"port": {env:PORT}}'])(
    'takes %j',
    (config) => {
      expect(opencode({ 'opencode.json': config }).refusals).toEqual([]);
    },
  );

  it.each([
    [{ permission: { skill: { '*': 'deny', 't?d*': 'ask' } } }, ['tides']],
    [{ permission: { skill: { 't*': 'allow', '*': 'deny' } } }, []],
    [{ permission: { '*': 'deny', skill: { moon: 'allow' } } }, ['moon']],
    [{ permission: { bash: 'deny' } }, ['moon', 'tides']],
    [{ tools: { skill: false } }, []],
    [{ agent: { build: { permission: { skill: { moon: 'deny' } } } } }, ['tides']],
  ])('under %j lists %j', (config, names) => {
    const files = { [TIDES]: skill('tides'), '.opencode/skills/moon/SKILL.md': skill('moon') };
    expect(opencode({ ...files, 'opencode.json': json(config) }).skills).toEqual(names);
  });
});

describe('a skill', () => {
  const causes = (text: string) =>
    opencode({ [TIDES]: text })
      .part(TIDES)
      .causes!.map(({ code, severity }) => `${code} ${severity}`);

  it('is skipped without a name, and the fix gives it that of its folder', () => {
    const [finding, ...rest] = opencode({
      [TIDES]: '---\ndescription: Use for tide times.\n---\n',
    }).findings(TIDES);
    expect(rest).toEqual([]);
    expect(finding).toMatchObject({
      rule: 'skill/name-missing',
      severity: 'error',
      harnesses: ['opencode'],
    });
    expect(finding!.fixes[0]!.edits[0]!.text).toContain('name: tides');
  });

  it('has a colon repaired, unless a BOM is in the way', () => {
    const text = skill('tides', 'Use for: tides #1.');
    const run = opencode({ [TIDES]: text });
    expect(run.textAt(run.part(TIDES).skill!.description!.locate()!)).toBe('Use for: tides #1.');
    expect(run.part(TIDES).skill!.body().text).toBe('Steps.');
    expect(causes(`\ufeff${text}`)).toEqual(['yaml error']);
  });

  it('gives the cause of each loss', () => {
    expect(causes(skill('tides', '2024-01-02'))).toEqual(['description-missing error']);
    expect(causes(skill('tides', '""'))).toEqual(['description-missing warning']);
    expect(causes(`\n${skill('2048')}`)).toEqual(['frontmatter error', 'name-missing error']);
    expect(causes(skill('tides', `x${'\n'.repeat(1_000)}`))).toEqual(['limit error']);
  });

  it.each(['js', 'javascript', 'JS', ' JavaScript'])(
    'never has its `---%s` frontmatter run',
    (language) => {
      const text = `---${language}\n{ name: (globalThis.ran = 'tides'), description: 'x' }\n---\n`;
      expect(causes(text)).toEqual(['frontmatter warning']);
      expect(globalThis).not.toHaveProperty('ran');
    },
  );

  it("stays out of gray-matter's cache", () => {
    expect(opencode({ [TIDES]: skill('tides') }).skills).toEqual(['tides']);
    expect(matter).toHaveProperty('cache', {});
  });

  it('is warned of a clash on both sides, with no winner', () => {
    const other = '.claude/skills/tides/SKILL.md';
    const run = opencode({ [TIDES]: skill('tides'), [other]: skill('tides', 'Use for currents.') });
    expect(run.skills).toEqual(['tides']);
    for (const path of [TIDES, other]) {
      expect(run.marks(path)).toEqual([['skill/shadowed', 'warning', 'tides']]);
      expect(run.part(path).overriddenBy).toBeUndefined();
    }
  });

  it('is sorted by locale', () => {
    const names = ['a_b', 'a-b', 'a2', 'B', 'c'];
    const files = Object.fromEntries(
      names.map((name) => [`.opencode/skill/${name}/SKILL.md`, skill(name)]),
    );
    expect(opencode(files).skills).toEqual(names);
  });
});
