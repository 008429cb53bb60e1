import { describe, expect, it } from 'vitest';
import { start } from '../support/harness';
import { at, skill } from '../support/workspace';
import { CASE_BLIND, native, whereCaseCounts } from '../support/system';

const hermes = start.bind(null, 'hermes');
const CONFIG = '~/.hermes/config.yaml';
const PREFACE = '# Project Context\n\n[vendor text: context preface]\n\n';
const context = (...args: Parameters<typeof hermes>) =>
  hermes(...args)
    .text('instructions')
    ?.slice(PREFACE.length);

describe('the system prompt', () => {
  it('goes from identity through context and skills to memory and the date', () => {
    const run = hermes({
      'AGENTS.md': 'Use pnpm.',
      '~/.hermes/skills/tides/SKILL.md': skill('tides'),
    });
    expect(run.assembly.channels.map(({ id }) => id)).toEqual([
      'system',
      'instructions',
      'skills',
      'context',
    ]);
    expect(run.text('system')).toBe('[vendor text: identity]\n\n[vendor text: guidance and hints]');
    expect(run.text('instructions')).toBe(`${PREFACE}## AGENTS.md\n\nUse pnpm.`);
    expect(run.text('context')).toMatch(/memory.*\n\n.*date/);
  });

  it('opens with the SOUL.md of HERMES_HOME, if that has text', () => {
    const files = {
      '~/.hermes/SOUL.md': '\nI chart tides.\n',
      '/other/SOUL.md': 'I chart winds.',
      '/blank/SOUL.md': ' ',
    };
    const identity = (env = {}) => hermes(files, { env }).text('system')!.split('\n')[0];
    expect(identity()).toBe('I chart tides.');
    expect(identity({ HERMES_HOME: '/other' })).toBe('I chart winds.');
    expect(identity({ HERMES_HOME: '/blank' })).toBe('[vendor text: identity]');
  });

  it('has no project context without a file', () => {
    expect(context({ 'AGENTS.md': ' \n' })).toBeUndefined();
  });
});

describe('the kinds of context file', () => {
  const ORDER = [
    '.hermes.md',
    'HERMES.md',
    'AGENTS.override.md',
    'AGENTS.md',
    ...whereCaseCounts('agents.md'),
    'CLAUDE.md',
    ...whereCaseCounts('claude.md'),
    '.cursorrules',
  ];

  it.each(ORDER)('%s hides all that rank lower', (best) => {
    const names = ORDER.slice(ORDER.indexOf(best));
    const run = hermes(Object.fromEntries(names.map((name) => [name, `Rule of ${name}.`])));
    expect(run.text('instructions')!.trim()).toBe(`${PREFACE}## ${best}\n\nRule of ${best}.`);
    for (const name of names.slice(1)) {
      expect(run.part(name)).toMatchObject({
        status: 'overridden',
        overriddenBy: { label: best },
        causes: [{ code: 'hidden' }],
      });
    }
  });

  it('takes the nearest .hermes.md up to the git root, over the whole AGENTS.md chain', () => {
    const files = {
      '/.hermes.md': 'Outside.',
      '.hermes.md': 'Far.',
      'a/HERMES.md': 'Near.',
      'AGENTS.md': 'r',
      'a/b/AGENTS.md': 'b',
    };
    const run = hermes(files, { cwd: 'a/b' });
    expect(run.statuses).toEqual({
      'a/HERMES.md': 'loaded',
      '.hermes.md': 'overridden',
      'AGENTS.md': 'overridden',
      'a/b/AGENTS.md': 'overridden',
    });
    expect(run.marks('a/b/AGENTS.md')).toEqual([['instructions/overridden', 'warning', 'b']]);
    expect(context({ '/.hermes.md': 'Outside.' })).toBeUndefined();
  });

  it('goes on to the next kind past files with no text', () => {
    expect(context({ '.hermes.md': '', 'AGENTS.md': '\n', 'CLAUDE.md': 'Mine.' })).toBe(
      '## CLAUDE.md\n\nMine.',
    );
    expect(context({ 'AGENTS.override.md': '', 'AGENTS.md': 'Mine.' })).toBe(
      '## AGENTS.md\n\nMine.',
    );
  });

  it('removes the frontmatter of .hermes.md alone', () => {
    const text = '---\nowner: me\n---\n\nUse pnpm.';
    expect(context({ '.hermes.md': text })).toBe('## .hermes.md\n\nUse pnpm.');
    expect(context({ 'AGENTS.md': text })).toBe(`## AGENTS.md\n\n${text}`);
  });

  it('joins AGENTS.md files from the root down, and skips repeated text', () => {
    const run = hermes(
      { 'AGENTS.md': 'Root.', 'a/AGENTS.md': '\nRoot.\n', 'a/b/agents.md': 'Leaf.' },
      { cwd: 'a/b' },
    );
    expect(run.text('instructions')).toBe(
      `${PREFACE}## ${native('../../AGENTS.md')}\n\nRoot.\n\n## ${CASE_BLIND ? 'AGENTS' : 'agents'}.md\n\nLeaf.`,
    );
    expect(run.statuses['a/AGENTS.md']).toBe('duplicate');
    expect(run.findings('a/AGENTS.md')).toEqual([]);
  });

  it("reads CLAUDE.md and Cursor's rules in the working folder only", () => {
    const rules = {
      '.cursorrules': 'c',
      '.cursor/rules/b.mdc': 'b',
      '.cursor/rules/a.mdc': 'a',
      '.cursor/rules/x.md': 'x',
    };
    expect(context(rules)).toBe(
      '## .cursorrules\n\nc\n\n## .cursor/rules/a.mdc\n\na\n\n## .cursor/rules/b.mdc\n\nb',
    );
    expect(context({ ...rules, 'CLAUDE.md': 'c', web: null }, { cwd: 'web' })).toBeUndefined();
  });

  it('reads only the working folder outside git', () => {
    const files = { '.hermes.md': 'Above.', 'AGENTS.md': 'Above.', 'web/AGENTS.md': 'Here.' };
    expect(context(files, { cwd: 'web', git: false })).toBe('## AGENTS.md\n\nHere.');
  });

  it('trims, drops a BOM, reads CRLF as LF and expands no import', () => {
    expect(context({ 'AGENTS.md': '\ufeff\r\nOne.\r\n@a.md\r\n', 'a.md': 'a' })).toBe(
      '## AGENTS.md\n\nOne.\n@a.md',
    );
  });

  it('skips a file that is not UTF-8', () => {
    const run = hermes({ 'AGENTS.md': Buffer.from('Marées', 'latin1'), 'CLAUDE.md': 'Mine.' });
    expect(run.statuses).toEqual({ 'AGENTS.md': 'dropped', 'CLAUDE.md': 'loaded' });
    expect(run.marks('AGENTS.md')).toEqual([['file/encoding', 'error', '\ufffd']]);
  });

  it("adds a subfolder's first file on demand", () => {
    const run = hermes({
      'AGENTS.md': 'r',
      'a/CLAUDE.md': 'c',
      'a/.cursorrules': 'x',
      'b/.hermes.md': 'h',
    });
    const statuses = ['a/CLAUDE.md', 'a/.cursorrules', 'b/.hermes.md'].map(
      (path) => run.why(path, '.').status,
    );
    expect(statuses).toEqual(['on-demand', 'overridden', 'on-demand']);
  });

  it("adds a subfolder's file when the working folder is reached through a link", () => {
    const run = hermes({ 'real/a/AGENTS.md': 'a', here: { symlink: 'real' } });
    expect(run.why('here/a/AGENTS.md', 'here').status).toBe('on-demand');
  });
});

describe('the cap', () => {
  const HEADING = '## AGENTS.md\n\n'.length;
  const SMALL = { 'preamble.yaml': 'limits: {window: 64000}' };

  it.each([
    [{}, 61_440],
    [{ 'preamble.yaml': 'limits: {window: 200000}' }, 48_000],
    [{ 'preamble.yaml': 'limits: {window: 8000}' }, 20_000],
    [{ 'preamble.yaml': 'limits: {window: 9000000}' }, 500_000],
    [{ [CONFIG]: 'model: {context_length: 100000}' }, 24_000],
    [{ [CONFIG]: 'context_file_max_chars: 900', 'preamble.yaml': 'limits: {window: 200000}' }, 900],
  ])('under %j is %i', (files, limit) => {
    expect(hermes(files).assembly.budgets![0]!.limit).toBe(limit);
  });

  it('counts code points, the heading included', () => {
    const status = (count: number) =>
      hermes({ ...SMALL, 'AGENTS.md': '🌊'.repeat(count) }).statuses['AGENTS.md'];
    expect([status(20_000 - HEADING), status(20_001 - HEADING)]).toEqual(['loaded', 'truncated']);
  });

  it('takes a tenth out of the middle for one character too many', () => {
    const [head, middle, tail] = [
      'h'.repeat(14_000 - HEADING),
      'm'.repeat(2_001),
      't'.repeat(4_000),
    ];
    const run = hermes({ ...SMALL, 'AGENTS.md': head + middle + tail });
    const [, before, marker, after] = run.text('instructions')!.slice(PREFACE.length).split('\n\n');
    expect([before, after]).toEqual([head, tail]);
    expect(marker).toMatch(/^\[\.\.\.truncated AGENTS\.md: kept 14000\+4000 of 20001 chars\./);
    expect(marker!.endsWith(` ${at('AGENTS.md')}]`)).toBe(true);
    expect(run.marks('AGENTS.md')).toEqual([['instructions/budget', 'warning', middle]]);
    expect(run.part('AGENTS.md').cut).toMatchObject({ at: head.length, text: { text: middle } });
  });

  it('applies again to the joined chain', () => {
    const files = {
      'AGENTS.md': 'r'.repeat(800),
      'a/AGENTS.md': 'a'.repeat(100),
      'a/b/AGENTS.md': 'b'.repeat(300),
    };
    const run = hermes({ [CONFIG]: 'context_file_max_chars: 1000', ...files }, { cwd: 'a/b' });
    expect(Object.values(run.statuses)).toEqual(['truncated', 'omitted', 'truncated']);
    expect(run.text('instructions')).toMatch(
      /## \.\.[\\/]\.\.[\\/]AGENTS\.md\n\nr{680}\n\n\[.*directory chain.*\]\n\nb{200}$/,
    );
    expect(run.text('instructions')).toContain(`## ${native('../../AGENTS.md')}\n`);
    expect(run.marks('a/b/AGENTS.md')).toEqual([
      ['instructions/budget', 'warning', 'b'.repeat(100)],
    ]);
  });

  it('reports one loss for a file that is cut alone and again in the chain', () => {
    const files = {
      [CONFIG]: 'context_file_max_chars: 1000',
      'AGENTS.md': 'r'.repeat(86),
      'a/AGENTS.md': 'a'.repeat(5_000),
    };
    const { causes, cut, text } = hermes(files, { cwd: 'a' }).part('a/AGENTS.md');
    expect(text.text).toMatch(/^a{581}\n\n.*\n\na{200}$/);
    expect(causes).toMatchObject([{ at: { start: 581, end: 4_800 } }]);
    expect(cut!.at).toBe(581);
  });

  it('applies to SOUL.md', () => {
    expect(hermes({ ...SMALL, '~/.hermes/SOUL.md': 's'.repeat(20_001) }).statuses).toEqual({
      '~/.hermes/SOUL.md': 'truncated',
    });
  });

  it('is the default where config.yaml is broken, which does not stop Hermes', () => {
    const run = hermes({ [CONFIG]: 'context_file_max_chars: 900\nskills: [' });
    expect([run.assembly.budgets![0]!.limit, run.refusals]).toEqual([61_440, []]);
    expect(run.findings(CONFIG)).toMatchObject([{ rule: 'harness/config', severity: 'warning' }]);
  });
});

describe('invisible characters', () => {
  const isBlocked = (text: string) =>
    hermes({ 'AGENTS.md': text }).statuses['AGENTS.md'] === 'dropped';

  it('are these seventeen', () => {
    const candidates = [
      0xad,
      0xfe0f,
      0xfeff,
      ...Array.from({ length: 0x70 }, (_, index) => 0x2000 + index),
    ];
    const blocking = candidates.filter((code) => isBlocked(`a${String.fromCharCode(code)}b`));
    expect(blocking.map((code) => code.toString(16)).join(' ')).toBe(
      'feff 200b 200c 200d 202a 202b 202c 202d 202e 2060 2062 2063 2064 2066 2067 2068 2069',
    );
  });

  it('replace the whole file with a notice, and no lower kind steps in', () => {
    const run = hermes({ 'AGENTS.md': 'Ask the 👩\u200d💻 first.', 'CLAUDE.md': 'Mine.' });
    expect(run.text('instructions')).toBe(
      `${PREFACE}## AGENTS.md\n\n[BLOCKED: AGENTS.md contained potential prompt injection (invisible_unicode_U+200D). Content not loaded.]`,
    );
    expect(run.statuses).toEqual({ 'AGENTS.md': 'dropped', 'CLAUDE.md': 'overridden' });
    expect(run.marks('AGENTS.md')).toEqual([['file/hidden-text', 'error', '\u200d']]);
  });

  it('are all removed by one fix', () => {
    expect(hermes({ 'AGENTS.md': 'a\u200bb\r\nc\u2060d' }).fixed()).toBe('ab\r\ncd');
  });

  it('count in the first 65,536 characters only', () => {
    expect([65_535, 65_536].map((count) => isBlocked(`${'🌊'.repeat(count)}\u200b`))).toEqual([
      true,
      false,
    ]);
  });

  it('block only their own file of the chain, and never SOUL.md', () => {
    const run = hermes(
      { '~/.hermes/SOUL.md': 'a\u200bb', 'AGENTS.md': 'a\u200bb', 'web/AGENTS.md': 'Fine.' },
      { cwd: 'web' },
    );
    expect(Object.values(run.statuses)).toEqual(['loaded', 'dropped', 'loaded']);
    expect(run.text('instructions')).toMatch(/Content not loaded\.\]\n\n## AGENTS\.md\n\nFine\.$/);
  });
});
