import { countTokens as countWhole } from 'gpt-tokenizer/encoding/o200k_base';
import { expect, test } from 'vitest';
import { countTokens, piecesOf } from '../../../server/src/features/shared/tokens';

test.each([
  '',
  'Ask before you buy anything.',
  '# Rules\r\n\r\n- Run `npm test`.\n  - twice\n/usr/bin\n\n\n在提交之前运行测试。\n',
  'A long line of plain words. '.repeat(200),
])('counting in pieces gives the count of the whole: %#', (text) => {
  expect(countTokens(text)).toBe(countWhole(text));
});

test("a special token in a user's text counts as text", () => {
  expect(countTokens('<|endoftext|>')).toBeGreaterThan(1);
});

test('a huge word is cut into short pieces of whole characters', () => {
  const word = `a${'😀'.repeat(100_000)}`;
  const pieces = [...piecesOf(word)];
  expect(pieces.join('')).toBe(word);
  expect(pieces.filter((piece) => piece.length > 1024 || /\p{Surrogate}/u.test(piece))).toEqual([]);
  expect(countTokens(word)).toBe(100_001);
});
