import { describe, expect, it } from 'vitest';
import { whyOf } from '../../../server/src/features/reach';
import { assembled } from '../../support/assembled';
import type { MemoryEntry } from '../../support/memory-disk';
import { at } from '../../support/workspace';
import { whereCaseCounts } from '../../support/system';

const qwenpaw = (entries: Record<string, MemoryEntry>) =>
  assembled('qwenpaw', { 'agent.json': '{}', ...entries });
const sent = (content: MemoryEntry) =>
  qwenpaw({ 'SOUL.md': content }).parts.find(({ kind }) => kind === 'file')!.text.text;
const bytes = (text: string) => Buffer.from(text, 'latin1');
const block = (kind: string, text: string) => `<!-- ${kind}:start -->${text}<!-- ${kind}:end -->`;

describe('text that is removed or leaked by accident', () => {
  it.each([
    ['SOUL.md', '---\r\nOpening.\r\n\r\n---\r\nRest.', '---\r\nOpening.\r\n\r\n---'],
    ['SOUL.md', '---\n# Title\n---\nRest.', '---\n# Title\n---'],
    ['SOUL.md', '---\nsummary: a\nBe warm.\n\n---\nRest.', '---\nsummary: a\nBe warm.\n\n---'],
    ['SOUL.md', '---\nsummary: a --- b\n---\nRest.', '---'],
    ['SOUL.md', '---\nsummary: a\nRest.', '---'],
    ['SOUL.md', block('heartbeat', 'Check.'), '<!-- heartbeat:start -->'],
    ['AGENTS.md', 'A <!-- heartbeat:start --> B', '<!-- heartbeat:start -->'],
    ['AGENTS.md', '<!-- memory:start --> A <!--memory:end-->', '<!--memory:end-->'],
    ['AGENTS.md', `A\n${block('memory', 'Note.')}\nB`, block('memory', 'Note.')],
  ])('in %s: %j', (name, text, place) => {
    expect(qwenpaw({ [name]: text }).faults).toEqual([['stripped', 'warning', place]]);
  });

  it.each([
    '\n---\nsummary: tone\nread_when:\n  - always\n# a comment\n---  \nText.\n\n---\nMore.',
    '---\n---\nText.',
    '---\nText after one rule.',
    `${block('heartbeat', '\nCheck.\n')}\n${block('memory', '\n')}`,
    'Blocks start with `<!-- heartbeat:start -->`.',
  ])('is not found in %j', (text) => expect(qwenpaw({ 'AGENTS.md': text }).faults).toEqual([]));

  it.each([
    ['---\n\nOpening.\n\n---\nRest.', 'Opening.\n\n---\nRest.'],
    ['<!--Heartbeat:start-->A<!--heartbeat: end-->', block('heartbeat', 'A')],
  ])('has a fix: %j', (text, repaired) => {
    expect(qwenpaw({ 'AGENTS.md': text }).fixed()).toBe(repaired);
  });

  it('is found after any number of harmless blocks and markers', () => {
    const harmless = `${block('memory', '')} \`<!-- heartbeat:end -->\`\n\n`.repeat(1_100);
    const text = `${harmless}${block('memory', 'Note.')} <!--heartbeat:start-->`;
    expect(qwenpaw({ 'AGENTS.md': text }).faults.map(([, , place]) => place)).toEqual([
      block('memory', 'Note.'),
      '<!--heartbeat:start-->',
    ]);
  });

  it('leaves the rest mapped to its source', () => {
    const source = `\ufeff---\r\na: b\r\n---\r\nOne.\r\n${block('heartbeat', 'x')}Two.\r\n`;
    const { parts, textAt } = qwenpaw({ 'AGENTS.md': source });
    const { text } = parts.find(({ kind }) => kind === 'file')!;
    expect([text.text, textAt(text.locate(5)!)]).toEqual(['One.\nTwo.', 'Two.']);
  });
});

describe('encodings', () => {
  it.each([
    ['GBK', '\xc4\xe3\xba\xc3 OK', '你好 OK', false],
    ['traditional GBK', '\xd5\x66\xd4\x92', '說話', false],
    ['cp1252', 'caf\xe9 \x80 \x93a\x94', 'café € “a”', false],
    ['Latin-1', 'caf\xe9 \x81 \x93', 'café \x81 \x93', false],
    ['a pair that only later GBK has', 'a \xa2\xe3', 'a ¢ã', false],
    ['Latin-1 that passes as GBK', 'Les mar\xe9es', 'Les mar閑s', true],
    ['GBK with a stray byte', '\xc4\xe3\xba\xc3\xff', 'ÄãºÃÿ', true],
    ['UTF-16', '\xff\xfea\0b\0', 'ÿþa\0b\0', true],
  ])('%s', (_name, raw, text, isGarbled) => {
    expect(sent(bytes(raw))).toBe(text);
    const codes = qwenpaw({ 'SOUL.md': bytes(raw) }).causes.map(({ code }) => code);
    expect(codes).toEqual(isGarbled ? ['encoding'] : []);
  });

  it('trims as Python does', () => expect(sent('\x1f\x85a\ufeff\u3000')).toBe('a\ufeff'));
});

describe('a workspace', () => {
  it('shows the files that it does not read', () => {
    const { statuses, findings } = qwenpaw({
      'agent.json': '{"system_prompt_files": ["SOUL.md"]}',
      'SOUL.md': ' \n',
      'PROFILE.md': 'a',
      'agents/SOUL.md': 'b',
      'agents/PROFILE.md': 'c',
    });
    expect(statuses('file')).toEqual([
      'SOUL.md dropped',
      'agents/SOUL.md unseen',
      'PROFILE.md disabled',
      'agents/PROFILE.md unseen',
    ]);
    expect(findings('agents/SOUL.md').map(({ rule }) => rule)).toEqual(['instructions/unseen']);
    expect(findings('PROFILE.md')).toEqual([]);
  });

  it.each([
    ['{"id": "a",}', 'error', 1],
    ['{"system_prompt_files": "SOUL.md"}', 'error', 1],
    ['{"heartbeat": {"enabled": "often"}}', 'error', 1],
    ...whereCaseCounts(['{"system_prompt_files": ["soul.md", "MEMORY.md"]}', 'warning', 0]),
  ])('reports its config: %s', (text, severity, refusals) => {
    const { causes, assembly } = qwenpaw({ 'agent.json': text, 'SOUL.md': 'a' });
    expect(causes).toMatchObject([{ code: 'config', severity, at: { path: at('agent.json') } }]);
    expect(assembly.refusals).toHaveLength(refusals);
  });

  it('says so where it lists more files than Preamble reads', () => {
    const names = Array.from({ length: 2_001 }, (_, index) => `${index}.md`);
    const { faults } = qwenpaw({ 'agent.json': JSON.stringify({ system_prompt_files: names }) });
    expect(faults).toEqual([['limit', 'error', '"2000.md"']]);
  });

  it('finds a misspelt name however late it is listed', () => {
    const names = [...Array.from({ length: 1_500 }, (_, index) => `${index}.txt`), 'SOULS.md'];
    const agent = JSON.stringify({ system_prompt_files: names });
    expect(qwenpaw({ 'agent.json': agent, 'SOUL.md': 'a' }).faults).toEqual([
      ['config', 'warning', '"SOULS.md"'],
    ]);
  });

  it('is any folder with SOUL.md beside PROFILE.md, and no other', () => {
    expect(assembled('qwenpaw', { 'SOUL.md': 'a', 'PROFILE.md': 'b' }).text('system')).toContain(
      '# SOUL.md\n\na\n\n# PROFILE.md\n\nb',
    );
    expect(assembled('qwenpaw', { 'AGENTS.md': 'a' }).text('system')).toBeUndefined();
  });

  it.each([
    ['~/.qwenpaw', {}],
    ['~/.copaw', {}],
    ['/srv/paw', { QWENPAW_WORKING_DIR: '/srv/paw' }],
  ])('in the home %s is judged from any project', (home, env) => {
    const path = `${home}/workspaces/travel/SOUL.md`;
    const { findings, project } = assembled(
      'qwenpaw',
      { [path]: '---\nLost.\n---\nKept.' },
      {},
      { env },
    );
    expect(findings(path).map(({ rule }) => rule)).toEqual(['instructions/stripped']);
    const reach = whyOf(project, at(path)).harnesses.find(
      ({ harness }) => harness.id === 'qwenpaw',
    );
    expect(reach).toMatchObject({ status: 'loaded', sentBytes: 5 });
  });

  it('that is untrusted cannot list a file outside itself', () => {
    const entries = {
      'agent.json': '{"system_prompt_files": ["../home/me/a.md"]}',
      '~/a.md': 'Private.',
    };
    const releases = { qwenpaw: '1.1.9b1' };
    expect(assembled('qwenpaw', entries, {}, { releases }).text('system')).toContain('Private.');
    expect(
      assembled('qwenpaw', entries, {}, { releases, trusted: false }).text('system'),
    ).not.toContain('Private.');
  });
});
