import { expect, test } from 'vitest';
import { recordOf } from '../../../server/src/engine';
import type { MemoryEntry } from '../../support/memory-disk';
import { whereCaseCounts } from '../../support/system';
import { at, memoryWorkspace, skill } from '../../support/workspace';

const TIDES = skill('tides');

function placeOf(path: string, harness: string, entries: Record<string, MemoryEntry>) {
  const { kind, code, meant } = recordOf(
    memoryWorkspace(entries, { harnesses: [harness] }).project,
    at(path),
  );
  return { kind, code, meant };
}

test.each<[string, string, string?]>([
  ['.claude/skills/tides/SKILL.md', 'in-place'],
  ['skills/tides/SKILL.md', 'published'],
  ['.claude/skills/ebb/assets/tides/SKILL.md', 'bundled'],
  ['skills/ebb/templates/tides/SKILL.md', 'bundled'],
  ['.claude/skills/tides.md', 'no-folder', '.claude/skills/tides/SKILL.md'],
  ['.claude/skills/SKILL.md', 'no-folder'],
  ['.claude/skills/sea/tides/SKILL.md', 'too-deep', '.claude/skills/tides'],
  ['.claude/skill/tides/SKILL.md', 'outside-roots'],
  ...whereCaseCounts<[string, string, string]>([
    '.claude/skills/tides/skill.md',
    'wrong-name',
    '.claude/skills/tides/SKILL.md',
  ]),
])('the skill %s is %s', (path, code, meant) => {
  const others = {
    '.claude/skills/ebb/SKILL.md': skill('ebb'),
    'skills/ebb/SKILL.md': skill('ebb'),
  };
  expect(placeOf(path, 'claude-code', { ...others, [path]: TIDES })).toEqual({
    kind: 'skill',
    code,
    meant: meant && at(meant),
  });
});

test('a skill in a folder that the harness passes over', () => {
  const path = '.agents/skills/.tides/SKILL.md';
  expect(placeOf(path, 'codex', { [path]: TIDES })).toEqual({
    kind: 'skill',
    code: 'skipped-folder',
  });
});

test('a link in a root that leads nowhere', () => {
  const path = '.claude/skills/tides';
  expect(placeOf(path, 'claude-code', { [path]: { symlink: '../gone' } })).toEqual({
    kind: 'skill',
    code: 'broken-link',
  });
});

test.each<[string, string, string?]>([
  ['AGENTS.md', 'in-place'],
  ['app/templates/AGENTS.md', 'in-place'],
  ['AGENT.md', 'wrong-name', 'AGENTS.md'],
  ['.codex/AGENTS.md', 'in-harness-folder', 'AGENTS.md'],
  ['GEMINI.md', 'other-harness'],
])('the instructions %s are %s', (path, code, meant) => {
  expect(placeOf(path, 'codex', { [path]: 'Be brief.' })).toEqual({
    kind: 'instructions',
    code,
    meant: meant && at(meant),
  });
});

test.each([
  ['docs/style.md', 'instructions'],
  ['.claude/rules/api.md', 'rule'],
  ['.claude/commands/skill.md', 'command'],
  ['.claude/agents/review.md', 'subagent'],
  ['.claude/settings.json', 'config'],
  ['preamble.yaml', 'config'],
  ['a.system.md', 'prompt'],
  ['shared.md', 'prompt'],
  ['.claude/skills/README.md', undefined],
  ['README.md', undefined],
])('%s is of the kind %s', (path, kind) => {
  const entries = {
    'CLAUDE.md': '@docs/style.md',
    'a.system.md': '---\ninclude: [shared.md]\n---\nHello.',
    '.claude/agents/review.md': skill('review'),
    '.claude/settings.json': '{}',
    'preamble.yaml': '',
  };
  expect(placeOf(path, 'claude-code', { [path]: 'Text.', ...entries })).toEqual({
    kind,
    code: 'in-place',
  });
});
