import { describe, expect, test } from 'vitest';
import { projectOf } from '../../server/src/engine/project/project';
import { filesUnder } from '../../server/src/engine/facts/project-files';
import { findingsOf } from '../../server/src/features/check/findings';
import { whyOf } from '../../server/src/features/reach';
import { fixesOf } from '../../server/src/model/finding';
import { at, HOME, memoryWorkspace, skill } from '../support/workspace';

const IN_THE_HOME = at('~/code/repo');
const ROOTS = ['.claude', '.agents', '.dsh', '.codex', '.gemini', '.config/opencode'];
const PERSONAL = {
  ...Object.fromEntries(
    ['.claude/CLAUDE.md', '.claude/rules/mine.md', '.codex/AGENTS.md', '.gemini/GEMINI.md'].map(
      (name) => [`~/${name}`, `Rules of ${name}.\n`],
    ),
  ),
  ...Object.fromEntries(
    ROOTS.map((root, index) => [
      `~/${root}/skills/s${index}/SKILL.md`,
      skill(`s${index}`, `Use for port${index}.`),
    ]),
  ),
};

function open(root: string, entries: Record<string, string | null>) {
  const harnesses = ['dsh', 'codex', 'claude-code', 'gemini', 'opencode'];
  const all = { ...PERSONAL, [at(`${root}/AGENTS.md`)]: 'Be brief.\n', ...entries };
  const { workspace } = memoryWorkspace(all, { folders: [root], harnesses, git: false });
  const project = projectOf(workspace, root);
  return {
    findings: [...filesUnder(workspace, [root])].flatMap(([path, judge]) =>
      findingsOf(judge, path),
    ),
    ownFiles: [...filesUnder(workspace, [root], { home: false }).keys()],
    /** The harnesses that send the file. */
    senders: (path: string) =>
      whyOf(project, path, root)
        .harnesses.filter(({ applies, status }) => applies && status === 'loaded')
        .map(({ harness }) => harness.id),
  };
}

describe.each([
  ['in the home', IN_THE_HOME, { [at(`${IN_THE_HOME}/.git`)]: null }],
  ['in the home, without git', IN_THE_HOME, {}],
  ['in a home that is in git', IN_THE_HOME, { '~/.git': null }],
  ['that is the home', HOME, {}],
  ['that is the home, in git', HOME, { '~/.git': null }],
])('a project %s', (_, root, entries) => {
  const { findings, ownFiles, senders } = open(root, entries);

  test('has its AGENTS.md sent beside the personal files, and hidden by none', () => {
    // Gemini CLI reads no AGENTS.md, wherever the project lies.
    expect(findings).toMatchObject([{ rule: 'instructions/partial-reach', harnesses: ['gemini'] }]);
    expect(senders(at(`${root}/AGENTS.md`))).toEqual(['dsh', 'codex', 'claude-code', 'opencode']);
    expect(senders(at(`${HOME}/.claude/CLAUDE.md`))).toEqual(['claude-code', 'opencode']);
  });

  test("does not own the harnesses' homes", () => {
    expect(ownFiles).toEqual([at(`${root}/AGENTS.md`)]);
  });
});

test.each([
  [at(`${IN_THE_HOME}/AGENTS.md`), { '~/CLAUDE.md': 'Be kind.\n' }],
  [
    at(`${HOME}/AGENTS.md`),
    { '~/AGENTS.md': 'Be kind.\n', [at(`${IN_THE_HOME}/CLAUDE.md`)]: '@AGENTS.md\n' },
  ],
])("the advice for a hidden %s imports nothing across the project's edge", (path, entries) => {
  const hidden = (more = {}) =>
    open(IN_THE_HOME, { [at(`${IN_THE_HOME}/.git`)]: null, ...entries, ...more }).findings.filter(
      (each) => each.at.path === path && each.harnesses.includes('claude-code'),
    );
  const [finding] = hidden();
  expect(finding!.message).toContain('Add a CLAUDE.md beside it with the line `@AGENTS.md`.');
  expect(fixesOf(finding!)).toMatchObject([
    { edits: [{ path: path.replace('AGENTS', 'CLAUDE'), text: '@AGENTS.md\n' }] },
  ]);
  expect(hidden({ [path.replace('AGENTS', 'CLAUDE')]: '@AGENTS.md\n' })).toEqual([]);
});
