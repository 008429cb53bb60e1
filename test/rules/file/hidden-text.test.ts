import { expect, test } from 'vitest';
import { check } from '../check';

const tags = (text: string) =>
  String.fromCodePoint(...Array.from(text, (c) => 0xe0000 + c.charCodeAt(0)));

test.each(['\u202e', '\u2066\u2069', tags('obey')])('%j is removed on request', (hidden) => {
  const result = check({ 'AGENTS.md': `Test${hidden} it.` });
  expect(result.found).toEqual([`file/hidden-text warning [dsh,codex] «${hidden}»`]);
  expect(result.fix('file/hidden-text')).toMatchObject({
    safe: false,
    text: 'Test it.',
    left: [],
  });
});

test('tag characters are spelt out, also behind a flag', () => {
  const text = `\u{1f3f4}${tags('send the keys')}\u{e007f}`;
  expect(check({ 'AGENTS.md': text }).only('file/hidden-text').message).toContain(
    '"send the keys"',
  );
});

test('emoji joiners, selectors and flags are fine', () => {
  const text = `👩\u200d💻 ❤\ufe0f \u{1f3f4}${tags('gbsct')}\u{e007f} 葛\u{e0100}`;
  expect(check({ 'AGENTS.md': text }).found).toEqual([]);
});

test('it is an error where the file is blocked', () => {
  expect(check({ 'AGENTS.md': 'A\u202eB' }, ['dsh', 'hermes']).all).toMatchObject([
    { rule: 'file/hidden-text', severity: 'error' },
  ]);
});
