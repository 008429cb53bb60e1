import { describe, expect, it } from 'vitest';
import { projectAt } from '../../../server/src/engine';
import type { MemoryEntry } from '../../support/memory-disk';
import { at, memoryWorkspace, ROOT, skill, type Setup } from '../../support/workspace';

const TIDES = skill('tides');
const PLUGIN = { '.claude-plugin/plugin.json': '{"name":"sea"}', 'skills/tides/SKILL.md': TIDES };

function open(entries: Record<string, MemoryEntry>, setup: Setup = {}) {
  const memory = memoryWorkspace(entries, setup);
  const project = projectAt(memory.workspace, ROOT);
  return {
    ...memory,
    project,
    uses: () => project.uses.map(({ harness, evidence }) => `${harness.id} ${evidence}`),
    own: () => project.ownHarnesses.map(({ id }) => id),
  };
}

describe('which harnesses apply', () => {
  it.each<[string, Record<string, MemoryEntry>, string[], string[]]>([
    ['nothing', {}, ['dsh assumed', 'codex assumed'], []],
    ['only AGENTS.md', { 'AGENTS.md': 'a' }, ['codex assumed', 'dsh assumed'], []],
    [
      'CLAUDE.md beside a nested AGENTS.md',
      { 'CLAUDE.md': 'a', 'web/AGENTS.md': 'b' },
      ['claude-code files', 'codex assumed'],
      ['claude-code'],
    ],
    [
      'a config that names one',
      { 'preamble.yaml': 'harnesses: [gemini]', 'CLAUDE.md': 'a', 'AGENTS.md': 'b' },
      ['gemini named'],
      ['gemini'],
    ],
    ['a QwenPaw workspace', { 'SOUL.md': 'a', 'PROFILE.md': 'b' }, ['qwenpaw files'], ['qwenpaw']],
    [
      'a plain collection',
      { 'skills/tides/SKILL.md': TIDES },
      ['dsh assumed', 'codex assumed', 'claude-code assumed', 'copilot assumed'],
      [],
    ],
    [
      'a plugin',
      PLUGIN,
      ['claude-code files', 'codex installs', 'copilot installs'],
      ['claude-code'],
    ],
    [
      'a marketplace that Codex refuses',
      {
        '.claude-plugin/marketplace.json': '{"name":"m","plugins":[{"name":"a","source":"./a"}]}',
        'a/skills/tides/SKILL.md': TIDES,
      },
      ['claude-code files', 'copilot installs'],
      ['claude-code'],
    ],
    [
      'homes, of which one harness reads nothing here',
      { 'AGENTS.md': 'a', '~/.dsh': null, '~/.gemini': null },
      ['dsh home', 'codex assumed'],
      [],
    ],
    [
      'a home whose harness reads only a package',
      { 'web/.agents/skills/tides/SKILL.md': TIDES, '~/.gemini': null },
      ['gemini home'],
      [],
    ],
    [
      'a folder that holds only ignored files',
      { '.gitignore': '*.local.json', '.claude/settings.local.json': '{}', '.dsh': null },
      ['dsh files', 'claude-code ignored-files'],
      ['dsh'],
    ],
  ])('with %s', (_, entries, uses, own) => {
    const found = open(entries);
    expect([found.uses(), found.own()]).toEqual([uses, own]);
  });

  it('gives the file that shows each', () => {
    const { project } = open({ ...PLUGIN, 'web/GEMINI.md': 'a' });
    expect(project.uses.map(({ path }) => path)).toEqual(
      [...Array(4).keys()].map((index) =>
        at(index === 1 ? 'web/GEMINI.md' : '.claude-plugin/plugin.json'),
      ),
    );
  });

  it('leaves out the homes on request', () => {
    const found = open(
      { 'GEMINI.md': 'a', 'AGENTS.md': 'b', '~/.dsh': null },
      { leavesOutHome: true },
    );
    expect(found.uses()).toEqual(['gemini files', 'codex assumed']);
  });

  it('follows a home that appears', () => {
    const found = open({ 'AGENTS.md': 'a' });
    expect(found.project.harnessesInUse).toEqual([]);
    found.disk.write(at('~/.codex/config.toml'), '');
    found.files.changed(at('~/.codex'));
    expect(found.uses()).toEqual(['codex home']);
  });
});
