import { describe, expect, test } from 'vitest';
import { checkAfter } from '../history';

const npm = (dependencies: object) => JSON.stringify({ dependencies });

describe('a dependency that was removed', () => {
  const found = (text: string, more = {}) =>
    checkAfter(
      { 'package.json': npm({ moment: '2', jest: '29', playwright: '1', request: '2' }) },
      {
        'package.json': npm({ '@playwright/test': '1' }),
        'preamble.yaml': 'rules:\n  reference/dependency: warning',
        'AGENTS.md': text,
        ...more,
      },
    ).marked;

  test.each([
    ['Format dates with `moment`.', 'moment'],
    ['Tests run on Jest.', 'Jest'],
    ['We use jest for tests.', 'jest'],
  ])('is reported in %j', (text, word) => {
    expect(found(text)).toEqual([`reference/dependency «${word}»`]);
  });

  test.each([
    'Wait a moment, and open a pull request.',
    'Request a review.',
    'Run `request list` to see them.',
    'Check that `moment` is there. If not, run `pnpm add moment@2`.',
    'Do not use `moment`.',
    '`moment` was removed.',
    'Browser tests use Playwright.',
    'Format dates with `dayjs`.',
  ])('is not in %j', (text) => expect(found(text)).toEqual([]));

  test('is passed over until the config asks for it', () => {
    expect(found('Use `moment`.', { 'preamble.yaml': '' })).toEqual([]);
  });

  test('is still there if another package lists it', () => {
    expect(found('Use `moment`.', { 'web/package.json': npm({ moment: '2' }) })).toEqual([]);
  });
});
