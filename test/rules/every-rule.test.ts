import fs from 'node:fs';
import { expect, test } from 'vitest';
import { RULES } from '../../server/src/rules';

test('each rule has a file of tests under its id, and no such file is without its rule', () => {
  const ids = fs
    .readdirSync('test/rules', { recursive: true, encoding: 'utf8' })
    .flatMap((path) => /^(.+\/.+)\.test\.ts$/.exec(path.replaceAll('\\', '/'))?.[1] ?? []);
  expect(ids.sort()).toEqual(RULES.map(({ id }) => id).sort());
});
