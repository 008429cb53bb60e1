import { describe, expect, test } from 'vitest';
import { skill } from '../../support/workspace';
import { following } from './following';

const HEALTH = '.claude/skills/health/SKILL.md';
const SHIPPER = '.claude/agents/shipper.md';
const KIT = {
  [HEALTH]: skill('health'),
  '.claude/skills/health/run.sh': '',
  [SHIPPER]: skill('shipper'),
};
const fence = (language: string, text: string) => `\`\`\`${language}\n${text}\n\`\`\``;

describe('a renamed skill', () => {
  test.each([
    'Ask the `NAME` skill.',
    'Load skill `NAME` first.',
    'The **NAME** skill knows.',
    '先用 `NAME` 技能。',
    fence('', 'Skill(skill: "NAME")'),
    fence('sh', 'sh .claude/skills/NAME/run.sh'),
    fence('json', '{"command": ".claude/skills/NAME/run.sh"}'),
    fence('', '.claude/skills/\n├── NAME/\n│   └── run.sh'),
    'Run `sh "$CLAUDE_PROJECT_DIR"/.claude/skills/NAME/run.sh`.',
    'Read skills/NAME/SKILL.md, then `NAME/run.sh`.',
    'Its reports are in `.claude/skills/NAME/out/last.json`.',
  ])('follows in %j', (text) => {
    const { rename, read } = following({ ...KIT, 'CLAUDE.md': text.replaceAll('NAME', 'health') });
    expect(rename(HEALTH, 'uptime')).toEqual([]);
    expect(read('CLAUDE.md')).toBe(text.replaceAll('NAME', 'uptime'));
  });

  test.each([
    'See `health`.',
    'The health skill knows.',
    'The `/health` route answers.',
    'Ask the `health` agent.',
    'Name a skill briefly, e.g. the `health` skill.',
    'Give the whole path, such as `.claude/skills/health/run.sh`.',
    fence('markdown', '[a](.claude/skills/health/run.sh)'),
  ])('is offered unticked in %j', (text) => {
    const { rename, read } = following({ ...KIT, 'CLAUDE.md': text });
    expect(rename(HEALTH, 'uptime')).toHaveLength(1);
    expect(read('CLAUDE.md')).toBe(text);
  });

  test('follows in frontmatter, settings, manifests and the files of other skills', () => {
    const texts = (name: string) => ({
      '.claude/settings.json': `{"permissions": {"allow": ["Skill(${name})", "Bash(.claude/skills/${name}/run.sh)"]}}`,
      '.claude-plugin/plugin.json': `{"name": "kit", "skills": ["./.claude/skills/${name}"]}`,
      '.claude/commands/go.md': `Run \`sh \${CLAUDE_PLUGIN_ROOT}/.claude/skills/${name}/run.sh\`.`,
      '.claude/skills/other/SKILL.md': `${skill('other', undefined, `allowed-tools: Bash(.claude/skills/${name}/run.sh *)\n`)}[a](more.md)`,
      '.claude/skills/other/more.md': `Ask the \`${name}\` skill, or run \${CLAUDE_SKILL_DIR}/../${name}/run.sh`,
    });
    const { rename, read } = following({ ...KIT, ...texts('health') });
    rename(HEALTH, 'uptime');
    for (const [path, text] of Object.entries(texts('uptime'))) expect(read(path)).toBe(text);
  });
});

test('a renamed subagent follows in fields and calls, and leaves a skill of its name alone', () => {
  const texts = (name: string) => ({
    '.claude/skills/shipper/SKILL.md': skill(
      'shipper',
      undefined,
      `context: fork\nagent: ${name}\n`,
    ),
    '.claude/agents/lead.md': skill('lead', undefined, `tools: Agent(other, ${name})\n`),
    'CLAUDE.md': `Ask the \`${name}\` subagent or @agent-${name}, with \`subagent_type: "${name}"\`. Run \`/shipper\`.`,
  });
  const { rename, read } = following({ ...KIT, ...texts('shipper') });
  rename(SHIPPER, 'courier');
  for (const [path, text] of Object.entries(texts('courier'))) expect(read(path)).toBe(text);
});

test('renaming the folder of a skill or the file of a command renames it', () => {
  const { move, read } = following({
    ...KIT,
    '.claude/commands/go.md': 'Go.',
    'CLAUDE.md': 'Run `/go`, then run `/health`. Ask the `shipper` agent.',
  });
  move('.claude/commands/go.md', '.claude/commands/start.md');
  move('.claude/skills/health', '.claude/skills/uptime');
  move(SHIPPER, '.claude/agents/courier.md');
  expect(read('CLAUDE.md')).toBe('Run `/start`, then run `/uptime`. Ask the `shipper` agent.');
  expect(read('.claude/skills/uptime/SKILL.md')).toBe(skill('uptime'));
});

describe('a move', () => {
  test.each([
    ['[a](docs/a.md#top)', '[a](docs/b%20%231%20%28old%29.md#top)'],
    ['[a]: docs/a.md', '[a]: docs/b%20%231%20%28old%29.md'],
    ['Read `docs/a.md`.', 'Read `docs/b #1 (old).md`.'],
    ['Read docs/a.md.', 'Read `docs/b #1 (old).md`.'],
    ['Run `cat docs/a.md`.', 'Run `cat "docs/b #1 (old).md"`.'],
    [fence('sh', 'cat "./docs/a.md"'), fence('sh', 'cat "./docs/b #1 (old).md"')],
  ])('to an odd name keeps %j working', (before, after) => {
    const { move, read } = following({ 'AGENTS.md': before, 'docs/a.md': 'A.' });
    move('docs/a.md', 'docs/b #1 (old).md');
    expect(read('AGENTS.md')).toBe(after);
  });

  test.each(['CLAUDE.md', 'GEMINI.md', '.github/copilot-instructions.md'])(
    "keeps the imports of %s, and the moved file's own",
    (path) => {
      const up = path.includes('/') ? '../' : '';
      const { move, read, allFindings } = following({
        [path]: `See @${up}docs/a.md\n`,
        'docs/a.md': '@b.md\n[c](../src/c.ts)\n',
        'docs/b.md': 'B.',
        'src/c.ts': '',
      });
      move('docs/a.md', 'docs/sea/a(1).md');
      expect(read(path)).toBe(`See @${up}docs/sea/a(1).md\n`);
      expect(read('docs/sea/a(1).md')).toBe('@../b.md\n[c](../../src/c.ts)\n');
      expect(allFindings()).toEqual([]);
    },
  );

  test('keeps the own links of a file that no agent reads', () => {
    const { move, read } = following({ 'docs/a.md': '[b](b.md) `docs/b.md`', 'docs/b.md': '' });
    move('docs/a.md', 'a.md');
    expect(read('a.md')).toBe('[b](docs/b.md) `docs/b.md`');
  });

  test.each([
    ['parts/a.md', 'parts/a.md', 'parts/b #1.md', '"parts/b #1.md"'],
    ['[parts/a.md]', 'parts', 'bits, more', '["bits, more/a.md"]'],
    ["\n  - './parts/a.md'", 'parts/a.md', "it's.md", "\n  - './it''s.md'"],
    ['parts/*.md', 'parts', 'bits', 'bits/*.md'],
    ['parts/*.md', 'parts', 'bits (1)', "'bits \\(1\\)/*.md'"],
    ['parts/*.md', 'a.system.md', 'sea/a.system.md', '../parts/*.md'],
  ])('rewrites `include: %s` when %s becomes %s', (before, from, to, after) => {
    const prompt = (value: string) => `---\ninclude: ${value}\n---\nBe brief.\n`;
    const { move, read, allFindings } = following({
      'a.system.md': prompt(before),
      'parts/a.md': 'A.',
    });
    move(from, to);
    expect(read(to.endsWith('.system.md') ? to : 'a.system.md')).toBe(prompt(after));
    expect(allFindings()).toEqual([]);
  });
});
