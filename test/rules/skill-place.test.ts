import { describe, expect, test } from 'vitest';
import { at, skill } from '../support/workspace';
import { check, TIDES } from './check';
import { whereCaseCounts } from '../support/system';

const GOOD = skill('tides');

describe('skill/location', () => {
  test.each([
    ['.dsh/skills/sea/tides/SKILL.md', 'too deep', '.dsh/skills/tides'],
    ...whereCaseCounts(['.dsh/skills/tides/skill.md', '`SKILL.md`', '.dsh/skills/tides/SKILL.md']),
    ['.claude/skills/tides.md', 'a folder of its own', '.claude/skills/tides/SKILL.md'],
    ['.dsh/skill/tides/SKILL.md', '`.dsh/skills`', '.dsh/skills/tides'],
  ])('%s is moved to where it is found', (path, cause, to) => {
    const result = check({ [path]: GOOD });
    expect(result.only('skill/location').message).toContain(cause);
    expect(result.fix('skill/location')).toMatchObject({ movedTo: at(to), left: [] });
  });

  test("a preset's unscanned skills are reported", () => {
    const entries = {
      '~/.dsh/.agent-presets/ops/agent.cordis.yml':
        "- {id: skill-filesystem, name: '@deepseek-ai/dsh-skill-filesystem'}\n- {id: tool-skill, name: '@deepseek-ai/dsh-tool-skill'}\n",
      '~/.dsh/.agent-presets/ops/skills/tides/SKILL.md': GOOD,
    };
    const result = check(entries, ['dsh']);
    expect(result.in('~/.dsh/.agent-presets/ops/skills/tides/SKILL.md')).toMatchObject([
      { rule: 'skill/location' },
    ]);
  });

  test('a note in a root is no skill, and dsh loads a skill without a folder', () => {
    const notes = {
      '.claude/skills/README.md': '# Skills',
      '.claude/skills/a.md': '---\na: b\n---\n',
    };
    expect(check(notes).found).toEqual([]);
    expect(
      check({ '.dsh/skills/tides.md': GOOD, '.dsh/skills/SKILL.md': skill('ebb', 'Use for ebb.') })
        .found,
    ).toEqual([]);
  });

  test('one harness that finds it is enough', () => {
    expect(check({ '.agents/skills/sea/tides/SKILL.md': GOOD }).found).toEqual([]);
  });

  test('a published skill is judged as if installed, and its place is no fault', () => {
    expect(check({ 'skills/tides/SKILL.md': GOOD }).found).toEqual([]);
    expect(check({ 'skills/tides/SKILL.md': skill('Tides') }).found).toEqual([
      'skill/name-format error [dsh] «Tides»',
    ]);
  });

  test("a template among a skill's own files is left alone", () => {
    expect(check({ 'x/SKILL.md': skill('x'), 'x/assets/y/SKILL.md': '# {name}' }).found).toEqual(
      [],
    );
    const entries = {
      '.dsh/skills/tides/SKILL.md': GOOD,
      '.dsh/skills/tides/assets/x/SKILL.md': '# {name}',
    };
    expect(check(entries).found).toEqual([]);
  });
});

describe('skill/shadowed', () => {
  test('the loser links to the winner', () => {
    const result = check({ [TIDES]: GOOD, '.dsh/skills/tides/SKILL.md': GOOD });
    expect(result.in(TIDES)).toMatchObject([
      { harnesses: ['dsh'], related: [{ at: { path: at('.dsh/skills/tides/SKILL.md') } }] },
    ]);
    expect(result.rules).toEqual(['skill/shadowed']);
  });

  test('a link to the same file is no clash', () => {
    expect(check({ [TIDES]: GOOD, '.dsh/skills': { symlink: '../.agents/skills' } }).found).toEqual(
      [],
    );
  });
});

describe('skill/broken-link', () => {
  const linking = (body: string) =>
    check({
      [TIDES]: `${GOOD}\n${body}\n`,
      '.agents/skills/tides/references/ports.md': '',
      '.agents/skills/tides/潮 汐.md': '',
      'docs/sea.md': '',
    });

  test.each([
    '[a](references/ports.md#dover) [b](./references/) [c](<潮 汐.md>) [d](%E6%BD%AE%20%E6%B1%90.md)',
    '[a](https://example.com/x.md) [b](#top) [c](/etc/x.md) [d](mailto:a@example.com) [e](example.com)',
    '`[a](gone.md)`\n\n```\n[b](gone.md)\n```\n\n<!-- [c](gone.md) -->',
    '[a](url) [w](wiki/runbook) [b]({name}.md) [c](path/to/file.md) [d]($DIR/x.md) [e](docs/sea.md)',
  ])('%j is fine', (body) => expect(linking(body).found).toEqual([]));

  test.each(['references/port.md', 'reference/ports.md', 'References/Ports.md'])(
    '%s gets the nearest file',
    (target) => {
      const result = linking(`See [the ports](${target}#dover "Ports").`);
      expect(result.found).toEqual([`skill/broken-link warning [dsh,codex] «${target}»`]);
      expect(result.fix('skill/broken-link').text).toContain('(references/ports.md#dover "Ports")');
    },
  );

  test.each([
    '[a](gone.md) <!-- [b](old.md) -->',
    '<!-- [b](old.md)\n\n[c](old.md) --> and [a](gone.md)',
    'Empty: <!--> [a](gone.md)',
  ])('only the link outside the comment counts in %j', (body) => {
    expect(linking(body).found).toEqual(['skill/broken-link warning [dsh,codex] «gone.md»']);
  });

  test("a template's links are placeholders", () => {
    expect(check({ 'template/SKILL.md': `${skill('template')}[a](gone.md)` }).found).toEqual([]);
  });

  test('a link definition counts', () => {
    expect(linking('[ports]: gone.md').rules).toEqual(['skill/broken-link']);
  });
});
