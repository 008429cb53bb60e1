import { expect, test } from 'vitest';
import { skill } from '../../support/workspace';
import { check, TIDES } from '../check';

test.each([
  [Buffer.from('\ufeffUse pnpm.', 'utf16le'), 'UTF-16'],
  [Buffer.from('Les marées.', 'latin1'), 'not valid UTF-8'],
  [Buffer.from([0x89, 0x50, 0, 0, 0, 0xff]), 'binary'],
])('one finding names the cause and what each harness does', (bytes, cause) => {
  const { all } = check({ 'AGENTS.md': bytes });
  expect(all).toMatchObject([
    { rule: 'file/encoding', severity: 'error', harnesses: ['dsh', 'codex'] },
  ]);
  expect(all[0]!.message).toMatch(
    new RegExp(
      `^dsh .assumed. will skip this file, and Codex .assumed. will garble this file[:;] .*${cause}`,
    ),
  );
});

test('a skill in UTF-16 has no other finding', () => {
  expect(check({ [TIDES]: Buffer.from(`\ufeff${skill('tides')}`, 'utf16le') }).rules).toEqual([
    'file/encoding',
  ]);
});
