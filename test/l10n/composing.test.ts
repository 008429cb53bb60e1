import { afterEach, expect, test } from 'vitest';
import zhCn from '../../l10n/bundle.l10n.zh-cn.json';
import { shownName } from '../../server/src/features/preview/part-names';
import { wrapped } from '../../server/src/cli/terminal';
import {
  because,
  listOf,
  msg,
  plainText,
  sentences,
  t,
  useTranslations,
  withRemark,
} from '../../server/src/i18n';
import { translationFor } from '../../server/src/host/locale';

afterEach(() => useTranslations({}));

test.each([
  ['zh_CN.UTF-8', 'zh-cn'],
  ['zh', 'zh-cn'],
  ['zh-Hans-HK', 'zh-cn'],
  ['zh_TW.UTF-8', 'zh-tw'],
  ['zh-hk', 'zh-tw'],
  ['zh-Hant', 'zh-tw'],
  ['en_US.UTF-8', undefined],
  ['C', undefined],
])('the locale %s gets %s', (locale, translation) => {
  expect(translationFor(locale)).toBe(translation);
});

test('a space stands beside Latin text, and not between Chinese characters', () => {
  useTranslations(zhCn);
  expect(listOf(['dsh', 'Codex', t('{0} more', 1200)])).toBe('dsh、Codex 和另外 1,200 个');
  expect(t('Overridden by {0}', 'a.md')).toBe('被 a.md 覆盖');
  expect(t('Overridden by {0}', '甲 乙')).toBe('被甲 乙覆盖');
});

test('English keeps its spaces around a Chinese value', () => {
  expect(t('{0} and {1}', '甲', '乙')).toBe('甲 and 乙');
});

test('sentences are joined with a space, but not after a full-width stop', () => {
  expect(sentences('One.', undefined, '', 'Two.')).toBe('One. Two.');
  expect(sentences('一。', '二？', 'Three.', '四。')).toBe('一。二？Three. 四。');
});

test('a loss, its reason and a remark make one sentence, in either language', () => {
  const loss = msg('The model will not find this path.');
  const message = withRemark(
    because(loss, msg('`{0}` does not exist.', 'Tides.md')),
    msg('The file has {0} such paths.', 2),
  );
  expect(String(message)).toBe(
    'The model will not find this path: `Tides.md` does not exist (the file has 2 such paths).',
  );
  expect(String(because(loss, msg('{0} is read in its place.', 'Tides')))).toContain(': Tides is');
  expect(String(withRemark(msg('Did you mean `{0}`?', 'a'), loss))).toMatch(/ path\)\?$/);
  useTranslations(zhCn);
  expect(String(message)).toBe(
    '模型找不到此路径：`Tides.md` 不存在（此文件中有 2 个这样的路径）。',
  );
});

test('Chinese wraps between characters, and its punctuation stays with its word', () => {
  expect(wrapped('请缩短它，或（移入技能）。', 10)).toEqual(['请缩短它，', '或（移入技', '能）。']);
  expect(wrapped('请缩短它，或', 8)).toEqual(['请缩短', '它，或']);
  expect(wrapped('Shorten it, or move it.', 11)).toEqual(['Shorten it,', 'or move it.']);
});

test("a harness's own part is shown by a translated name, and a user's by its own", () => {
  useTranslations(zhCn);
  expect(shownName({ kind: 'vendor', name: 'tool guidance' })).toBe('工具使用说明');
  expect(shownName({ kind: 'framing', name: 'contextHeader' })).toBe('contextHeader');
  expect(shownName({ kind: 'skill', name: 'environment' })).toBe('environment');
});

test.each([
  ['{0} bytes', [1], '1 byte'],
  ['{0} bytes', [0], '0 bytes'],
  ['{0} bytes', [1001], '1,001 bytes'],
  ['{0} bytes, {1} tokens', ['+1', '+11'], '+1 byte, +11 tokens'],
  ['{0} bytes · ~{1} tokens', [3, 1], '3 bytes · ~1 token'],
  ['{0} of {1} files', [1, 2], '1 of 2 files'],
  ['{0} of {1} files', [0, 1], '0 of 1 file'],
  ['or {0} blank lines in a row', [1], 'or 1 blank line in a row'],
  ['Cut here: {0} bytes are not sent', [1], 'Cut here: 1 byte is not sent'],
  ['{0} bytes were sent, and now {1} would be.', [1, 2], '1 byte was sent, and now 2 would be.'],
  ['{0} of its {1} bytes are sent.', [1, 9], '1 of its 9 bytes is sent.'],
  ['{0} of its {1} bytes are sent.', [2, 9], '2 of its 9 bytes are sent.'],
  ['no file over {0} is read', [1], 'no file over 1 is read'],
  ['It gets "{0}" and {1} more.', ['{1} bytes', 1], 'It gets "{1} bytes" and 1 more.'],
])('%j with %j reads %j', (message, values, expected) => {
  expect(t(message, ...values)).toBe(expected);
});

test('a count of one is translated like any other', () => {
  useTranslations({ '{0} bytes': '{0} 字节' });
  expect(t('{0} bytes', 1)).toBe('1 字节');
});

test.each([
  ['Rename `Tide_Chart` to `tide-chart`.', 'Rename “Tide_Chart” to “tide-chart”.'],
  ['将 `name` 设为 `$1`。', '将 “name” 设为 “$1”。'],
  ['It is cut after "```sh", at a lone `.', 'It is cut after "```sh", at a lone `.'],
])('as plain text, %j reads %j', (message, expected) => {
  expect(plainText(message)).toBe(expected);
});
