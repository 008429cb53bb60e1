import { describe, expect, it } from 'vitest';
import { at, skill } from '../../support/workspace';
import { check, type Entries } from '../check';

const RULE = 'instructions/partial-reach';
const TEXT = 'Run the tests before each commit.\n';
const scoped = (key: string, text: string) => `---\n${key}: "**/*.md"\n---\n${text}\n`;
const RULES = {
  'AGENTS.md': TEXT,
  '.claude/rules/docs.md': scoped('paths', 'Write short sentences.'),
  '.claude/rules/links.md': scoped('paths', 'Keep links relative.'),
};

function found(entries: Entries, harnesses?: string[]) {
  return check(entries, harnesses).all.filter(({ rule }) => rule === RULE);
}

describe(RULE, () => {
  it('warns where the harnesses are named, and informs where they are detected', () => {
    const entries = { 'CLAUDE.md': TEXT, '.codex/config.toml': '' };
    expect(found(entries)).toMatchObject([{ severity: 'info', harnesses: ['codex'] }]);
    expect(found({ ...entries, 'preamble.yaml': 'harnesses: [codex, claude-code]' })).toMatchObject(
      [
        {
          severity: 'warning',
          at: { path: at('CLAUDE.md') },
          message: expect.stringContaining('This file reaches Claude Code, but not Codex.'),
        },
      ],
    );
  });

  it('takes neither a home nor an assumption for one of the harnesses', () => {
    expect(found({ ...RULES, '~/.codex/config.toml': '', '~/.dsh': null })).toEqual([]);
    expect(found(RULES)).toEqual([]);
  });

  it('has one finding for a folder of rules, and one for a folder of skills', () => {
    const skills = {
      '.claude/skills/a/SKILL.md': skill('a'),
      '.claude/skills/b/SKILL.md': skill('b'),
    };
    const [rules, listed, ...rest] = found({ ...RULES, ...skills }, ['codex', 'claude-code']);
    expect(rules).toMatchObject({
      size: 2,
      related: [{ at: { path: at('.claude/rules/links.md') } }],
    });
    expect(rules!.message).toContain(
      '2 files in `.claude/rules` reach Claude Code, but not Codex.',
    );
    expect(listed!.message).toContain('2 files in `.claude/skills`');
    expect(rest).toEqual([]);
  });

  it('is only an info where the others are given the paths', () => {
    const pointers = 'For Markdown, read `.claude/rules/docs.md` and `.claude/rules/links.md`.';
    expect(found({ ...RULES, 'AGENTS.md': pointers }, ['codex', 'claude-code'])).toMatchObject([
      { severity: 'info', message: expect.stringContaining('only given the path') },
    ]);
  });

  it('reports the file that holds an import, and not the import', () => {
    const entries = { 'CLAUDE.md': '@docs/style.md', 'docs/style.md': TEXT };
    expect(found(entries, ['codex', 'claude-code'])).toMatchObject([
      { at: { path: at('CLAUDE.md') } },
    ]);
  });

  it.each<[string, Entries, string?]>([
    ['a link', { 'AGENTS.md': TEXT, 'CLAUDE.md': { symlink: 'AGENTS.md' } }],
    [
      'a copy with CRLF',
      { 'AGENTS.md': `# Agents\n${TEXT}`, 'CLAUDE.md': `# Claude\r\n${TEXT.trim()}\r\n` },
    ],
    ['additions to an import', { 'AGENTS.md': TEXT, 'CLAUDE.md': '@AGENTS.md\nUse plan mode.' }],
    ['a pointer', { 'AGENTS.md': TEXT, 'CLAUDE.md': 'See AGENTS.md.' }],
    [
      'the context of an extension',
      { 'gemini-extension.json': '{"name":"a","version":"1"}', 'GEMINI.md': TEXT },
      'gemini',
    ],
    ['a private file', { 'CLAUDE.local.md': TEXT }],
    ['an ignored file', { '.gitignore': 'CLAUDE.md', 'CLAUDE.md': TEXT }],
    ['a file in a home', { '~/.claude/CLAUDE.md': TEXT }],
    [
      'a subagent and a command',
      { '.claude/agents/a.md': skill('a'), '.claude/commands/b.md': TEXT },
    ],
    [
      'a copied skill',
      { '.claude/skills/a/SKILL.md': skill('a'), '.agents/skills/a/SKILL.md': skill('a') },
    ],
    [
      'a translated rule',
      {
        '.claude/rules/docs.md': scoped('paths', 'Be brief.'),
        '.cursor/rules/docs.mdc': scoped(
          'globs',
          '<!-- Copied from .claude/rules/docs.md -->\nBe brief.',
        ),
      },
      'cursor',
    ],
  ])('is silent on %s', (_, entries, other = 'codex') => {
    expect(found(entries, [other, 'claude-code'])).toEqual([]);
  });
});
