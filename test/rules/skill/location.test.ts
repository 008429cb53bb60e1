import { expect, test } from 'vitest';
import { whereCaseCounts } from '../../support/system';
import { at, skill } from '../../support/workspace';
import { check } from '../check';
import { GOOD } from '../inputs';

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
  expect(check({ 'x/SKILL.md': skill('x'), 'x/assets/y/SKILL.md': '# {name}' }).found).toEqual([]);
  const entries = {
    '.dsh/skills/tides/SKILL.md': GOOD,
    '.dsh/skills/tides/assets/x/SKILL.md': '# {name}',
  };
  expect(check(entries).found).toEqual([]);
});

test.each([
  ['skills/tides/skill.md', { '.claude-plugin/plugin.json': '{"name": "kit"}' }],
  ['skills/tides/Skill.md', { '.codex-plugin/plugin.json': '{"name": "kit"}' }],
  ['skills/tides.md', { '.claude-plugin/plugin.json': '{"name": "kit"}' }],
  ['skills/tides/skill.md', {}],
])('a published skill at %s is as lost as in a root', (path, manifest) => {
  const text = '---\nname: tides\ndescription: Use for tides.\n---\nSteps.\n';
  const sister = { 'skills/berths/SKILL.md': text.replaceAll('tides', 'berths') };
  // Where letter case is ignored, a site's page of this name is a SKILL.md.
  const page = Object.fromEntries(whereCaseCounts(['site/public/skill.md', text]));
  const result = check({ ...manifest, ...sister, [path]: text, ...page });
  expect(result.only('skill/location').at.path).toBe(at(path));
});
