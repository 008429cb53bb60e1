import { expect, test } from 'vitest';
import { checkAfter } from '../history';

const LOCKED = 'type Store struct {\n\tstateMu sync.Mutex\n}\n';

function found(text: string, before: string, now = '', name = 'store/store.go') {
  return checkAfter({ [name]: before }, { 'AGENTS.md': text, [name]: now }).marked;
}

test('each mention of a name that the code has lost is reported, with the file that had it', () => {
  const text = 'Take `stateMu` first.\r\n\r\nNever return before `s.stateMu.Unlock()`.\r\n';
  const result = checkAfter({ 'store.go': LOCKED }, { 'AGENTS.md': text, 'store.go': '' });
  expect(result.marked).toEqual(['reference/code «stateMu»', 'reference/code «stateMu»']);
  expect(result.all[0]!.message).toContain('`store.go`');
});

test.each([
  ['readTides', 'export function readTides() {}', 'a.ts'],
  ['flush()', 'class A {\n  async flush(): Promise<void> {\n  }\n}', 'a.ts'],
  ['Harbour', 'class Harbour:\n    pass', 'a.py'],
  ['_tide_pool', '        self._tide_pool = Pool()', 'a.py'],
  ['Store.LoadAll', 'func (s *Store) LoadAll() error {', 'a.go'],
  ['tide_lock', '    pub tide_lock: Mutex<()>,', 'a.rs'],
  ['TIDE_API_KEY', 'const key = process.env.TIDE_API_KEY;', 'a.js'],
])('`%s` was defined by %j', (name, code, file) => {
  expect(found(`Use \`${name}\`.`, code, 'type Store struct{}', file)).toHaveLength(1);
});

test('a comment or a changelog does not keep a name alive', () => {
  const now = { 'store.go': '// stateMu is gone\n', 'CHANGELOG.md': 'Drop stateMu.' };
  const { marked } = checkAfter({ 'store.go': LOCKED }, { 'AGENTS.md': 'Take `stateMu`.', ...now });
  expect(marked).toEqual(['reference/code «stateMu»']);
});

test('a name that has moved to a new file is still there', () => {
  const now = { 'AGENTS.md': 'Take `stateMu`.', 'lock/lock.go': LOCKED };
  expect(checkAfter({ 'store.go': LOCKED }, now).marked).toEqual([]);
});

test.each([
  ['`stateMu` was removed.', LOCKED],
  ['Use channels instead of `stateMu`.', LOCKED],
  ['```\nTake `stateMu`.\n```', LOCKED],
  ['Take stateMu.', LOCKED],
  ['Take `otherMu`.', LOCKED],
  ["Don't use `useEffect`.", "import { useEffect } from 'react';\nuseEffect(run);"],
])('%j is not reported', (text, code) => expect(found(text, code)).toEqual([]));

test('the editor searches for a name once it is saved, and not as it is typed', () => {
  const result = checkAfter({ 'store.go': LOCKED }, { 'AGENTS.md': 'Take `oneMu`.', 'a.go': '' });
  const searches = () => result.disk.reads.filter((path) => path.endsWith('a.go')).length;
  result.type('AGENTS.md', 'Take `stateMu`.');
  expect(result.allFindings()).toEqual([]);
  expect(searches()).toBe(1);
  result.save('AGENTS.md', 'Take `stateMu`.');
  expect(result.allFindings()).toHaveLength(1);
});
