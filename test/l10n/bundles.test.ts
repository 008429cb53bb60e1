import { expect, test } from 'vitest';
import { callsIn, callsUnder } from '../../scripts/l10n/extract';
import { allProblems, callProblems, translationProblems } from '../../scripts/l10n/problems';

test('every message and manifest text has a sound translation, and none is stale', () => {
  expect(allProblems()).toEqual([]);
});

test('messages are found in the server, the client and the panel', () => {
  const messages = (folder: string) => callsUnder(folder).map(({ message }) => message);
  expect(messages('server/src/model')).toContain('{0} will {1}.');
  expect(messages('client/src')).toEqual(expect.arrayContaining(['Show Output', 'Exact text']));
});

test('every form of call is read, and nothing else', () => {
  const source = [
    "// t('comment')",
    "const a = () => t('It\\'s {0}', t(`inner`));",
    'const b = () => <p title={vscode.l10n.t("jsx")}>{l10n.t(\'short\')}</p>;',
    "const c = () => [split('other'), list.at('other'), \"t('string')\"];",
  ].join('\n');
  const calls = callsIn('a.tsx', source);
  expect(calls.map(({ message }) => message)).toEqual(["It's {0}", 'inner', 'jsx', 'short']);
  expect(callProblems(calls)).toEqual([]);
});

test.each([
  ['() => t(message)', 'the first argument is not a literal'],
  ['() => t(`Hello ${name}`)', 'the first argument is not a literal'],
  ["() => vscode.l10n.t('a' + 'b')", 'the first argument is not a literal'],
  ["{ title: t('Title') }", 'translated before the language is set'],
])('%s is refused', (code, problem) => {
  expect(callProblems(callsIn('a.ts', `\nconst a = ${code};`))).toEqual([`a.ts:2: ${problem}`]);
});

const english = { key: 'Set `name` to {0} in {1}.\n[Go](command:go)' };

test('a translation may reorder what it keeps', () => {
  const key = '在 {1} 中将 `name` 设为 {0}。\n[前往](command:go)';
  expect(translationProblems(english, { key })).toEqual([]);
});

test('a missing, an empty and a stale translation are reported', () => {
  expect(translationProblems(english, { old: '旧' })).toEqual(['missing "key"', 'stale "old"']);
  expect(translationProblems(english, { key: '' })).toEqual(['missing "key"']);
});

test.each([
  ['a lost placeholder', '将 `name` 设为 {0}。\n[前往](command:go)'],
  ['an extra placeholder', '在 {1} 中将 `name` 设为 {0}{2}。\n[前往](command:go)'],
  ['a translated code span', '在 {1} 中将 `名称` 设为 {0}。\n[前往](command:go)'],
  ['another link', '在 {1} 中将 `name` 设为 {0}。\n[前往](command:stay)'],
  ['a lost line break', '在 {1} 中将 `name` 设为 {0}。[前往](command:go)'],
])('%s is reported', (_, key) => {
  expect(translationProblems(english, { key })).toEqual([expect.stringContaining('must keep')]);
});
