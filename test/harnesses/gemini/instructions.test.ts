import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { contentOfBytes, SourceFile } from '../../../server/src/files/source-file';
import { codeOf } from '../../../server/src/harnesses/gemini/code';
import { start } from '../../support/harness';
import { at } from '../../support/workspace';
import { IS_WINDOWS } from '../../support/system';

const SETTINGS = '.gemini/settings.json';

describe('imports', () => {
  it('warns of a word that becomes an error', () => {
    const { marks, findings } = start('gemini', {
      'GEMINI.md': 'Mark old code with @deprecated first.',
    });
    expect(marks('GEMINI.md')).toEqual([['instructions/import', 'warning', '@deprecated']]);
    expect(findings('GEMINI.md')[0]!.message).toContain(
      'replace `@deprecated` with an import error',
    );
  });

  it('leaves code, mail and other first characters alone', () => {
    const text = 'Use `a @b`, me@example.com, (@c), @2x and @_d.\n```\n@e\n```';
    const { causes, part } = start('gemini', { 'GEMINI.md': text });
    expect([causes, part('GEMINI.md').text.text]).toEqual([[], text]);
  });

  it('keeps the source of imported text, and reports a fault where it stands', () => {
    const { part, causes } = start('gemini', { 'GEMINI.md': '@a.md', 'a.md': 'Inner @gone.md' });
    const { text } = part('GEMINI.md');
    const inner = text.text.indexOf('Inner');
    expect(text.locate(inner, inner + 5)).toEqual({ path: at('a.md'), start: 0, end: 5 });
    expect(causes).toMatchObject([{ code: 'import', at: { path: at('a.md'), start: 6, end: 14 } }]);
  });

  it.each([
    ['@a.md.', 'does not exist'],
    ['\ufeff@a.md', 'byte order mark'],
    ['@~/a.md', 'outside the project'],
    ['@../a.md', 'outside the project'],
  ])('says why %j brings nothing in', (text, reason) => {
    const files = { 'GEMINI.md': text, 'a.md': 'Inner', '~/a.md': 'Inner', '/a.md': 'Inner' };
    const { causes, text: sent } = start('gemini', files);
    expect(causes).toMatchObject([{ code: 'import', reason: expect.stringContaining(reason) }]);
    expect(sent('instructions')).not.toContain('Inner');
  });

  it('stops after five levels', () => {
    const chain = Object.fromEntries([1, 2, 3, 4, 5, 6].map((n) => [`d${n}.md`, `@d${n + 1}.md`]));
    const { faults, statuses } = start('gemini', { 'GEMINI.md': '@d1.md', ...chain });
    expect(faults).toEqual([['import', 'warning', '@d6.md']]);
    expect(statuses['d6.md']).toBe('omitted');
  });

  it('refuses imports that multiply', () => {
    const fan = Object.fromEntries(
      [1, 2, 3, 4].map((n) => [`d${n}.md`, `@d${n + 1}.md `.repeat(50)]),
    );
    const { causes } = start('gemini', { 'GEMINI.md': '@d1.md', ...fan, 'd5.md': 'End' });
    expect(causes.map(({ code }) => code)).toEqual(['limit']);
  });

  it('pairs backticks as a search with a back-reference would', () => {
    const texts = fc.array(fc.constantFrom('`', '``', '```', ' @a ', 'b'), { maxLength: 14 });
    const agrees = (pieces: string[]) => {
      const text = pieces.join('');
      const found = codeOf(new SourceFile('/a.md', contentOfBytes(Buffer.from(text))));
      const isCode = (at: number) => found.some(({ start, end }) => start <= at && at < end);
      const prose = text.replace(/(`+)[^]*?\1/g, (code) => '#'.repeat(code.length));
      expect([...text.matchAll(/@/g)].map((m) => m.index).filter((at) => !isCode(at))).toEqual(
        [...prose.matchAll(/@/g)].map((m) => m.index),
      );
    };
    fc.assert(fc.property(texts, agrees), { seed: 1, numRuns: 3000 });
  });
});

describe('settings', () => {
  it('adds names, and sends a linked file once', () => {
    const { statuses, causes } = start('gemini', {
      [SETTINGS]: '// shared\n{"context": {"fileName": "AGENTS.md"}}',
      'AGENTS.md': 'A',
      'GEMINI.md': { symlink: 'AGENTS.md' },
    });
    expect([statuses, causes]).toEqual([{ 'AGENTS.md': 'loaded', 'GEMINI.md': 'duplicate' }, []]);
  });

  it.each(['{"a": 1,}', '\ufeff{}', '[]', ''])('refuses to start with %j', (text) => {
    const { causes, refusals } = start('gemini', { [SETTINGS]: text });
    expect(causes).toMatchObject([{ code: 'config', at: { path: at(SETTINGS) } }]);
    expect(refusals).toHaveLength(1);
  });

  it.each([
    ['/etc/gemini-cli/settings.json', { 'X.md': 'loaded' }],
    [IS_WINDOWS ? at('~/AppData/Local/Temp/settings.json') : '/tmp/settings.json', {}],
  ])("reads system settings only from an administrator's place: %s", (path, statuses) => {
    const files = { [path]: '{"context": {"fileName": "X.md"}}', 'X.md': 'X' };
    const env = { GEMINI_CLI_SYSTEM_SETTINGS_PATH: path };
    expect(start('gemini', files, { env }).statuses).toEqual(statuses);
  });
});
