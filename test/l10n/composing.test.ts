import { afterEach, expect, test } from 'vitest';
import zhCn from '../../l10n/bundle.l10n.zh-cn.json';
import { shownName } from '../../server/src/analysis/view/part-names';
import { wrapped } from '../../server/src/cli/terminal';
import { listOf, sentences, t, useTranslations } from '../../server/src/i18n';
import { translationFor } from '../../server/src/locale';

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
