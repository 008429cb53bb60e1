import fs from 'node:fs';
import { expect, test } from 'vitest';
import { applyChanges } from '../../server/src/host/replace-file';
import { sandbox } from '../support/sandbox';

const file = (text: string, from?: string) => ({
  kind: 'file' as const,
  bytes: Buffer.from(text),
  from,
});

test.skipIf(process.platform === 'win32')('a change that fails takes back the earlier ones', () => {
  const { at, read } = sandbox({ source: 'new', copy: 'old', gone: 'kept', last: 'edited since' });
  fs.chmodSync(at('source'), 0o755);
  const state = () => [
    fs.readdirSync(at('.')),
    fs.statSync(at('copy')).mode,
    read('copy'),
    read('gone'),
  ];
  const before = state();
  const failures = applyChanges(at('.'), [
    { path: at('gone'), before: file('kept') },
    { path: at('copy'), before: file('old'), after: file('new', at('source')) },
    { path: at('deep/link'), after: { kind: 'link', target: '../source' } },
    { path: at('last'), before: file('as planned'), after: file('') },
  ]);
  expect(failures.map(({ path }) => path)).toEqual([at('last')]);
  expect(state()).toEqual(before);
});
