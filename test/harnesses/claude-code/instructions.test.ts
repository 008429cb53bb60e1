import { describe, expect, it } from 'vitest';
import { start } from '../../support/harness';
import { at, ROOT } from '../../support/workspace';

const SETTINGS = '.claude/settings.json';
const claude = (...[entries, setup]: [Parameters<typeof start>[1], Parameters<typeof start>[2]?]) =>
  start('claude-code', entries, setup);

describe('the AGENTS.md fallback', () => {
  it('is turned off by a private file, and offers to import it there', () => {
    const files = { 'AGENTS.md': 'Use pnpm.\r\n', 'CLAUDE.local.md': 'Reply briefly.\r\n' };
    const { part, marks, fixed } = claude(files);
    expect(part('AGENTS.md').status).toBe('overridden');
    expect(part('AGENTS.md').overriddenBy?.at.path).toBe(at('CLAUDE.local.md'));
    expect(marks('AGENTS.md')).toEqual([['instructions/overridden', 'warning', 'Use pnpm.']]);
    expect(fixed()).toBe('Reply briefly.\r\n\r\n@AGENTS.md\r\n');
    const after = claude({ ...files, 'CLAUDE.local.md': fixed() });
    expect(after.statuses).toEqual({ 'CLAUDE.local.md': 'loaded', 'AGENTS.md': 'loaded' });
    expect(after.causes).toEqual([]);
  });

  it.each([
    ['is linked to', { 'CLAUDE.md': { symlink: 'AGENTS.md' } }],
    ['has the same text', { 'CLAUDE.md': 'One.\r\nTwo.\r\n' }],
    ['is blank', { 'CLAUDE.md': 'Other.', 'AGENTS.md': '\n' }],
    ['only points to the winner', { 'CLAUDE.md': 'Other.', 'AGENTS.md': '@CLAUDE.md\n' }],
    ['is imported', { 'CLAUDE.md': '@docs/a.md', 'docs/a.md': '@../AGENTS.md' }],
  ])('reports nothing for one that %s, from any folder', (_, files) => {
    for (const cwd of ['.', 'web']) {
      expect(claude({ 'AGENTS.md': 'One.\nTwo.\n', web: null, ...files }, { cwd }).causes).toEqual(
        [],
      );
    }
  });

  it('blames the nearest file above', () => {
    const files = { 'CLAUDE.md': 'A', 'a/CLAUDE.md': 'B', 'a/b c/AGENTS.md': 'C' };
    const { part, causes } = claude(files, { cwd: 'a/b c' });
    expect(part('a/b c/AGENTS.md').overriddenBy?.label).toBe('a/CLAUDE.md');
    expect(causes[0]!.fixes![0]!.edits).toEqual([
      { path: at('a/b c/CLAUDE.md'), start: 0, end: 0, text: '@AGENTS.md\n' },
    ]);
  });
});

describe('imports', () => {
  it('marks a missing path, without its punctuation', () => {
    const { faults } = claude({
      'CLAUDE.md': '`@x` 潮 See **@docs/gone.md**, and @./nowhere too.\n',
    });
    expect(faults).toEqual([
      ['import', 'warning', '@docs/gone.md'],
      ['import', 'warning', '@./nowhere'],
    ]);
  });

  it.each([
    'Ask @alice or bob@example.com, and see @example.org.',
    'Install @types/node and @scope/pkg@1.2.3.',
    'Use @app.patch and @pytest.mark.asyncio.',
    'Read @<folder>/notes.md and @docs/*.md',
    '- Run `tool @gone.md now`.',
    '```\n@gone.md\n```\n\n    @gone.md\n\n<!-- @gone.md -->\nText',
  ])('says nothing of %j', (text) => {
    expect(claude({ 'CLAUDE.md': text }).causes).toEqual([]);
  });

  it.each([
    ['@a.md，然后', 'a.md', 'is read as part of the path'],
    ['@规则.md', '规则.md', 'must start with'],
    ['@a.mdx', 'a.mdx', '`.mdx` files are never imported'],
    ['@../out.md', '/out.md', 'outside the project'],
  ])('says why %s brings nothing in, though the file is there', (text, path, reason) => {
    const { causes, text: sent } = claude({ 'CLAUDE.md': text, [path]: 'Inner.' });
    expect(causes).toMatchObject([{ code: 'import', reason: expect.stringContaining(reason) }]);
    expect(sent('instructions')).not.toContain('Inner.');
  });

  it('stops after four levels, unless a shorter way leads there', () => {
    const chain = Object.fromEntries([1, 2, 3, 4, 5].map((n) => [`${n}.md`, `@${n + 1}.md`]));
    const files = { ...chain, '5.md': 'End.' };
    const deep = claude({ ...files, 'CLAUDE.md': '@1.md' });
    expect(deep.statuses['5.md']).toBe('omitted');
    expect(deep.faults).toEqual([['import', 'warning', '@5.md']]);
    expect(deep.part('4.md').decidedBy?.label).toBe('3.md');
    expect(claude({ ...files, 'CLAUDE.md': '@1.md @5.md' }).causes).toEqual([]);
  });

  it('needs approval outside the working folder, which is no fault inside the project', () => {
    const files = { 'CLAUDE.md': '@a.md', 'a.md': 'A', web: null };
    const { statuses, causes } = claude(files, { cwd: 'web' });
    expect([statuses['a.md'], causes]).toEqual(['dropped', []]);
    const approval = JSON.stringify({
      projects: { [ROOT.replaceAll('\\', '/')]: { hasClaudeMdExternalIncludesApproved: true } },
    });
    const approved = claude({ ...files, '~/.claude.json': approval }, { cwd: 'web' });
    expect(approved.statuses['a.md']).toBe('loaded');
  });

  it('reads nothing outside an untrusted workspace', () => {
    const files = { 'CLAUDE.md': '@~/secret.md', '~/secret.md': 'Secret.' };
    expect(claude(files).disk.reads).toContain(at('~/secret.md'));
    expect(claude(files, { trusted: false }).disk.reads).not.toContain(at('~/secret.md'));
  });
});

describe('a file', () => {
  it('maps what is left of it back to its source', () => {
    const text = '---\r\na: 1\r\n---\r\nOne.\r\n\r\n<!-- note -->\r\n\r\nTwo.\r\n';
    const { part, textAt } = claude({ 'CLAUDE.md': text });
    const sent = part('CLAUDE.md').text;
    expect(sent.text).toBe('One.\n\nTwo.');
    expect(textAt(sent.locate(6)!)).toBe('Two.');
  });

  it('stays in the assembly when it is not sent', () => {
    const { statuses, part, textAt, faults } = claude({
      [SETTINGS]: '{"claudeMdExcludes": ["**/old.md"]}',
      '.claude/rules/old.md': 'Old.',
      '.claude/rules/sql.md': '---\npaths: "**/*.sql"\n---\nSQL.',
      'CLAUDE.md': '<!-- only this -->',
      'CLAUDE.local.md': { symlink: 'CLAUDE.local.md' },
    });
    expect(statuses).toEqual({
      'CLAUDE.md': 'dropped',
      '.claude/rules/old.md': 'disabled',
      '.claude/rules/sql.md': 'on-demand',
      'CLAUDE.local.md': 'dropped',
    });
    expect(textAt(part('.claude/rules/old.md').decidedBy!.at)).toBe('"**/old.md"');
    expect(faults).toEqual([['limit', 'error', '']]);
  });

  it('is skipped over 4 MiB', () => {
    const statusAt = (size: number) => claude({ 'CLAUDE.md': 'x'.repeat(size) }).statuses;
    expect(statusAt(4 * 1024 * 1024)).toEqual({ 'CLAUDE.md': 'loaded' });
    expect(statusAt(4 * 1024 * 1024 + 1)).toEqual({ 'CLAUDE.md': 'omitted' });
  });
});

describe('settings', () => {
  it.each([
    ['{"claudeMdExcludes": ["**/CLAUDE.md"],}', '}'],
    ['{"claudeMdExcludes": ["**/CLAUDE.md", 3]}', '["**/CLAUDE.md", 3]'],
  ])('ignores all of %s, and starts', (settings, marked) => {
    const { faults, statuses, refusals } = claude({ [SETTINGS]: settings, 'CLAUDE.md': 'A' });
    expect(faults).toEqual([['config', 'error', marked]]);
    expect([statuses, refusals]).toEqual([{ 'CLAUDE.md': 'loaded' }, []]);
  });

  it('names the variable that switches every file off', () => {
    const env = { CLAUDE_CODE_DISABLE_CLAUDE_MDS: '1' };
    const { part, causes, text } = claude({ 'CLAUDE.md': '@gone.md', 'AGENTS.md': 'B' }, { env });
    expect(part('CLAUDE.md').reason).toBe('`CLAUDE_CODE_DISABLE_CLAUDE_MDS` is set.');
    expect([causes, text('instructions')]).toEqual([[], undefined]);
  });
});
