import { describe, expect, it, vi } from 'vitest';
import { findingsOf } from '../../../server/src/features/check/findings';
import { fixesOf } from '../../../server/src/model/finding';
import { check } from '../../rules/check';
import { at, memoryWorkspace, skill } from '../../support/workspace';

const BOTH = { 'AGENTS.md': 'Run the tests.\n', 'CLAUDE.md': 'Reply briefly.\n' };

describe('a fix that makes, moves or imports a file', () => {
  it('is offered where it harms none of the harnesses', () => {
    const { fixes, message } = check(BOTH, ['claude-code', 'codex']).only(
      'instructions/overridden',
    );
    expect(fixes.map(({ title }) => title)).toEqual(['Import it in CLAUDE.md']);
    expect(message).toContain('Import it in CLAUDE.md.');
  });

  it('is neither offered nor advised where another would get the text twice', () => {
    const { fixes, message } = check(BOTH, ['claude-code', 'copilot']).only(
      'instructions/overridden',
    );
    expect(fixes).toEqual([]);
    expect(message).toContain('would make Copilot CLI send the text twice');
    expect(message).not.toContain('Import it');
  });

  it('is not held back by a harness that only has a home here', () => {
    const found = check({ ...BOTH, '~/.copilot': null }).only('instructions/overridden');
    expect(found.fixes).toHaveLength(1);
  });

  it('does not advise a copy that another would get twice', () => {
    const entries = { ...BOTH };
    const advice = (other: string) =>
      check(entries, ['opencode', other])
        .in('CLAUDE.md')
        .find(({ rule }) => rule === 'instructions/overridden')!.message;
    expect(advice('codex')).toContain('Copy its text into AGENTS.md.');
    expect(advice('copilot')).toContain('twice');
  });

  it('is neither offered nor advised where the moved file would hide another', () => {
    const entries = { '.codex/AGENTS.md': 'Run the tests.\n', 'CLAUDE.md': 'Reply briefly.\n' };
    const found = (other: string) => check(entries, ['codex', other]).only('instructions/unseen');
    expect(found('claude-code').fixes).toHaveLength(1);
    expect(found('claude-code').message).toMatch(/ Move its text to `AGENTS.md`.$/);
    expect(found('opencode').fixes).toEqual([]);
    expect(found('opencode').message).toBe(
      'Codex and OpenCode will never read this file: it is looked for at `AGENTS.md`, and not in `.codex`. Run `preamble unify`: a move or a rename would make OpenCode lose other text.',
    );
  });

  it("is not offered where the move would break another harness's link", () => {
    const entries = {
      '.agents/skills/old/SKILL.md': skill('tides'),
      '.claude/skills/old': { symlink: '../../.agents/skills/old' },
    };
    const moves = (...harnesses: string[]) =>
      check(entries, harnesses)
        .only('skill/name-folder')
        .fixes.filter(({ move }) => move);
    expect(moves('codex')).toHaveLength(1);
    expect(moves('codex', 'claude-code')).toEqual([]);
  });

  it("is not advised where only the skill's folder could be renamed, and a link would break", () => {
    const entries = {
      '.agents/skills/Old/SKILL.md': skill('tides'),
      '.claude/skills/Old': { symlink: '../../.agents/skills/Old' },
    };
    const advice = (...harnesses: string[]) =>
      check(entries, harnesses).only('skill/name-folder').message;
    expect(advice('codex')).toContain('Give the skill and its folder one name.');
    expect(advice('codex', 'claude-code')).toContain('Run `preamble unify`');
  });

  it('is neither offered nor advised where the moved skill would take the name of another', () => {
    const deep = { '.dsh/skills/sea/tides/SKILL.md': skill('tides') };
    expect(check(deep).only('skill/location').fixes).toHaveLength(1);
    const other = { '.agents/skills/tides/SKILL.md': skill('tides', 'Use when sailing.') };
    const { fixes, message } = check({ ...deep, ...other }).only('skill/location');
    expect(fixes).toEqual([]);
    expect(message).toContain('Run `preamble unify`');
    expect(message).not.toContain('Move');
  });

  it('is not tried on a keystroke, and only once for its advice and its fixes', () => {
    const path = '.dsh/skills/sea/tides/SKILL.md';
    const { project, workspace } = memoryWorkspace({ [path]: skill('tides') });
    const after = vi.spyOn(workspace, 'after');
    findingsOf(project, at(path), 'file');
    expect(after).not.toHaveBeenCalled();
    const [finding] = findingsOf(project, at(path), 'project');
    expect([fixesOf(finding!).length, fixesOf(finding!).length]).toEqual([1, 1]);
    expect(after).toHaveBeenCalledOnce();
  });
});
