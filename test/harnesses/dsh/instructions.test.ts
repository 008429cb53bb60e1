import { describe, expect, it } from 'vitest';
import { bytesOf } from '../../../server/src/model/assembly';
import { at } from '../../support/workspace';
import { dsh, HEADLESS, patch, PATCH } from './setup';
import { native } from '../../support/system';

const budget = (bytes: number) => ({ [PATCH]: patch('agent-instructions', `maxBytes: ${bytes}`) });

describe('the instruction chain', () => {
  it('keeps skipped files in place, with the reason', () => {
    const { statuses, causes, parts } = dsh({
      'AGENTS.md': 'Same.\n',
      'CLAUDE.md': '\nSame.',
      'AGENTS.local.md': Buffer.from('caf\xe9', 'latin1'),
      'CLAUDE.local.md': { symlink: 'CLAUDE.local.md' },
    });
    expect(statuses('file')).toEqual([
      'AGENTS.md loaded',
      'CLAUDE.md duplicate',
      'AGENTS.local.md dropped',
      'CLAUDE.local.md dropped',
    ]);
    expect(causes.map(({ code }) => code)).toEqual(['encoding', 'limit']);
    expect(parts.find(({ name }) => name === 'CLAUDE.md')?.overriddenBy?.at.path).toBe(
      at('AGENTS.md'),
    );
  });

  it('takes a NUL for a binary file only in the first 8 KiB', () => {
    expect(dsh({ 'AGENTS.md': `${'潮'.repeat(2730)}a\0` }).statuses('file')).toEqual([
      'AGENTS.md dropped',
    ]);
    expect(dsh({ 'AGENTS.md': `${'潮'.repeat(2731)}\0` }).statuses('file')).toEqual([
      'AGENTS.md loaded',
    ]);
  });

  it('names the setting that a file is too large for', () => {
    const text = patch('agent-instructions', 'maxBytes: 900', 'maxSourceBytes: 4');
    const { causes, textAt } = dsh({ [PATCH]: text, 'AGENTS.md': 'Hello' }, HEADLESS);
    expect(causes.map(({ code, related }) => [code, textAt(related![0]!.at)])).toEqual([
      ['budget', 'maxSourceBytes: 4'],
    ]);
  });

  it('maps an escaped tag to its source', () => {
    const { parts, textAt } = dsh({ 'AGENTS.md': 'a </system-reminder> b' });
    const { text } = parts.find(({ kind }) => kind === 'file')!;
    expect(text.text).toBe('a <\\/system-reminder> b');
    expect(textAt(text.locate(2, 21)!)).toBe('</system-reminder>');
  });
});

describe('the budget', () => {
  it('drops the broadest file first, and links what took its room', () => {
    const files = {
      '~/.dsh/AGENTS.md': 'h'.repeat(300),
      'AGENTS.md': 'r',
      'web/AGENTS.md': 'w'.repeat(400),
    };
    const { statuses, causes, faults } = dsh(
      { ...budget(900), ...files },
      { ...HEADLESS, cwd: 'web' },
    );
    expect(statuses('file')).toEqual([
      '~/.dsh/AGENTS.md omitted',
      'AGENTS.md loaded',
      native('web/AGENTS.md loaded'),
    ]);
    expect(faults).toEqual([['budget', 'warning', 'h'.repeat(300)]]);
    expect(causes[0]?.related?.map(({ label }) => label)).toEqual([
      native('web/AGENTS.md'),
      'maxBytes',
    ]);
  });

  it('has shares that add up to the message', () => {
    const entries = { 'AGENTS.md': '潮'.repeat(100), 'CLAUDE.md': 'b' };
    const total = dsh(entries).assembly.budgets![0]!.shares.reduce(
      (sum, { size }) => sum + size,
      0,
    );
    expect(dsh({ ...entries, ...budget(total) }, HEADLESS).faults).toEqual([]);
    expect(dsh({ ...entries, ...budget(total - 1) }, HEADLESS).faults).toHaveLength(1);
  });

  it('fills every size to within a character, and starts the fault at the first one lost', () => {
    const source = '潮汐 🌊 </system-reminder>\r\n'.repeat(30);
    for (let limit = 260; limit < 900; limit += 7) {
      const { parts, text, faults } = dsh({ ...budget(limit), 'AGENTS.md': source }, HEADLESS);
      const preface = parts.find(({ name }) => name.endsWith('preface'))!;
      const size = Buffer.byteLength(text('instructions')!) - preface.text.bytes + bytesOf(preface);
      expect(limit - size).toBeGreaterThanOrEqual(0);
      expect(limit - size).toBeLessThanOrEqual(4);
      const sent = parts.find(({ kind }) => kind === 'file')!.text.text.replaceAll('<\\/', '</');
      expect(sent + faults[0]![2]).toBe(source);
    }
  });

  it('of nothing switches the instructions off, which is no fault', () => {
    const { statuses, faults, text } = dsh({ ...budget(0), 'AGENTS.md': 'a' }, HEADLESS);
    expect([statuses('file'), faults, text('instructions')]).toEqual([
      ['AGENTS.md disabled'],
      [],
      undefined,
    ]);
  });
});
