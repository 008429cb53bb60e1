import { expect, test } from 'vitest';
import { movesAt } from '../../server/src/features/extract';
import type { Fix } from '../../server/src/model/cause';
import { applyEdits } from '../../server/src/model/edits';
import { fixesOf } from '../../server/src/model/finding';
import { check, type Entries } from '../rules/check';
import { at } from '../support/workspace';

const steps = (word: string, count = 30) =>
  Array.from({ length: count }, (_, index) => `- Check ${word} number ${index} first.\n`).join('');
const WEB = `## Web\n\n${steps('page')}`;
const GUIDE = `# Tides\n\nBe brief.\n\n${WEB}\n## Style\n\nUse tabs.\n`;
const REST = '# Tides\n\nBe brief.\n\n## Style\n\nUse tabs.\n';

function project(entries: Entries, harnesses: string[], name = 'AGENTS.md') {
  const all = { 'web/app.ts': '', ...entries };
  const checked = check(all, harnesses);
  const file = checked.files.tryRead(at(name))!;
  /** The texts that the fix changes, and the findings after it. */
  const applied = ({ edits }: Fix) => {
    const texts = Object.fromEntries(
      edits.map(({ path }) => [
        checked.project.display(path),
        applyEdits(
          checked.files.tryRead(path)?.text ?? '',
          edits.filter((edit) => edit.path === path),
        ),
      ]),
    );
    return { texts, left: check({ ...all, ...texts }, harnesses).found };
  };
  const moves = (heading: string) => movesAt(checked.project, file, file.text.indexOf(heading));
  return { ...checked, applied, moves };
}

test('a heading offers a skill, a scoped rule and a nested file, each with what it saves', () => {
  const { moves, applied } = project({ 'CLAUDE.md': GUIDE }, ['claude-code'], 'CLAUDE.md');
  const all = moves('## Web');
  expect(all.map(({ title }) => title.replace(/\d{3}\)$/, 'N)'))).toEqual(
    ['a skill', 'a rule for `web/**`', '`web/CLAUDE.md`'].map(
      (place) => `Move “Web” into ${place} (tokens saved in each request: Claude Code N)`,
    ),
  );
  expect(all.map(applied)).toEqual(
    [
      {
        '.claude/skills/web/SKILL.md': `---\nname: web\ndescription: Use when the task concerns Web.\n---\n\n${WEB}`,
      },
      { '.claude/rules/web.md': `---\npaths:\n  - "web/**"\n---\n${WEB}` },
      { 'web/CLAUDE.md': WEB },
    ].map((made) => ({ texts: { 'CLAUDE.md': REST, ...made }, left: [] })),
  );
  expect([moves('# Tides'), moves('Be brief')]).toEqual([[], []]);
});

test('each harness gets the skill, and one that gets less is named', () => {
  const { moves, applied } = project({ 'AGENTS.md': GUIDE }, ['claude-code', 'codex']);
  const [skill, rule, nested] = moves('## Web');
  expect(skill!.title).toMatch(/Codex \d+ and Claude Code \d+\)$/);
  expect(Object.keys(applied(skill!).texts).sort()).toEqual([
    '.agents/skills/web/SKILL.md',
    '.claude/skills/web/SKILL.md',
    'AGENTS.md',
  ]);
  expect(applied(skill!).left).toEqual([]);
  expect(rule!.title).toContain('Codex will get only a pointer');
  expect(nested!.title).toContain('Codex will get it only when started there');
});

test.each(['\n', '\r\n'])('links keep working, with %j', (eol) => {
  const text = [
    '# Tides\n\nSee [the tests](#tests) and [the map][map].\n',
    '## Tests\n\nRead [the notes](docs/notes.md), [style](#style), [slow](#slow) and [the log][log].\n',
    `### Slow\n\n${steps('test')}\n[map]: docs/map.md\n`,
    '## Style\n\nUse tabs.\n\n[log]: docs/log.md\n',
  ].join('\n');
  const { moves, applied } = project(
    {
      'AGENTS.md': text.replaceAll('\n', eol),
      'web/AGENTS.md': 'See [slow tests](../AGENTS.md#slow) and [style](../AGENTS.md#style).\n',
      ...Object.fromEntries(['notes', 'map', 'log'].map((name) => [`docs/${name}.md`, 'Notes.'])),
    },
    ['codex'],
  );
  const { texts, left } = applied(moves('## Tests')[0]!);
  const skill = Object.keys(texts).find((name) => name.endsWith('SKILL.md'))!;
  expect(skill).toBe('.agents/skills/tests/SKILL.md');
  expect(texts['AGENTS.md']).toContain(`[the tests](${skill}#tests)`);
  expect(texts['AGENTS.md']).toContain('[map]: docs/map.md');
  expect(texts['web/AGENTS.md']).toContain(`(../${skill}#slow) and [style](../AGENTS.md#style)`);
  expect(texts[skill]).toContain(
    '(../../../docs/notes.md), [style](../../../AGENTS.md#style), [slow](#slow)',
  );
  expect(texts[skill]).toContain('[log]: ../../../docs/log.md');
  expect((texts[skill]! + texts['AGENTS.md']).replaceAll(eol, '')).not.toMatch(/[\r\n]/);
  expect(left).toEqual([]);
});

test('a Chinese heading, a name that is taken and a nested file that exists lose nothing', () => {
  const { moves, applied } = project(
    {
      'AGENTS.md': `# 潮汐\n\n## 前端\n\n入口是 \`web/app.ts\`。\n${steps('page')}\n## 风格\n\n简短。\n`,
      'web/AGENTS.md': 'Use tabs.',
      '.agents/skills/guide/SKILL.md': '---\nname: guide\ndescription: Use when lost.\n---\n',
    },
    ['dsh'],
  );
  const [skill, nested] = moves('## 前端').map(applied);
  expect(Object.entries(skill!.texts).at(-1)).toEqual([
    expect.stringMatching(/skills\/guide-2\/SKILL\.md$/),
    expect.stringContaining('description: 当任务涉及前端时使用。'),
  ]);
  expect(nested!.texts['web/AGENTS.md']).toMatch(/^Use tabs\.\n\n## 前端\n/);
  expect([skill!.left, nested!.left]).toEqual([[], []]);
});

test('an import goes only where it is still expanded, and private text goes nowhere', () => {
  const entries = {
    'CLAUDE.md': GUIDE.replace('## Web\n', '$&\n@docs/web.md\n'),
    'docs/web.md': 'Use CSS.',
  };
  const { moves, applied } = project(entries, ['claude-code'], 'CLAUDE.md');
  expect(moves('## Web').map((move) => applied(move).texts['web/CLAUDE.md'])).toEqual([
    expect.stringContaining('\n@../docs/web.md\n'),
  ]);
  expect(
    project({ 'CLAUDE.local.md': GUIDE }, ['claude-code'], 'CLAUDE.local.md').moves('## Web'),
  ).toEqual([]);
});

test('a budget finding offers its largest sections, where no harness is worse off', () => {
  const text = `# Tides\n\n## Locks\n\n${steps('lock', 300)}\n${WEB}\n## Berths\n\n${steps('berth', 800)}\n## End\n\nStop.\n`;
  const { only, applied } = project({ 'AGENTS.md': text }, ['codex']);
  const fixes = fixesOf(only('instructions/budget'));
  expect(fixes.map(({ title }) => /“(\w+)” into a skill/.exec(title)?.[1])).toEqual([
    'Berths',
    'Locks',
    'Web',
  ]);
  expect(applied(fixes[0]!).left).toEqual([]);
});
