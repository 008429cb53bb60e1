import { expect, test, vi } from 'vitest';
import type { Files } from '../../server/src/files/files';
import { query } from '../../server/src/files/query';
import { at, memoryWorkspace } from '../support/workspace';

const textOf = (files: Files, name: string) => files.tryRead(at(name))?.text;

test('a result is kept until a file that it read changes', () => {
  const { files } = memoryWorkspace({ 'a.md': 'A.', 'b.md': 'B.' });
  const compute = vi.fn(textOf);
  const read = query(compute);
  expect([read(files, 'a.md'), read(files, 'a.md')]).toEqual(['A.', 'A.']);
  files.setBuffer(at('b.md'), 'Other.');
  expect(read(files, 'a.md')).toBe('A.');
  expect(compute).toHaveBeenCalledTimes(1);
  files.setBuffer(at('a.md'), 'New.');
  expect(read(files, 'a.md')).toBe('New.');
});

test('a file that was missing is seen once it is there', () => {
  const { files, disk } = memoryWorkspace({});
  const read = query(textOf);
  expect(read(files, 'docs/a.md')).toBeUndefined();
  disk.write(at('docs/a.md'), 'A.');
  files.changed(at('docs'));
  expect(read(files, 'docs/a.md')).toBe('A.');
});

test('a scope counts by its key, a list by its items and an object by its identity', () => {
  const { files } = memoryWorkspace({});
  let calls = 0;
  const numbered = query<[{ files: Files; key: string }, object]>(() => ++calls);
  const ask = (key: string, value: object) => numbered({ files, key }, value);
  const object = {};
  expect([ask('a', ['x']), ask('a', ['x']), ask('b', ['x'])]).toEqual([1, 1, 2]);
  expect([ask('a', ['x', 'y']), ask('a', ['x,y'])]).toEqual([3, 4]);
  expect([ask('a', object), ask('a', object), ask('a', {})]).toEqual([5, 5, 6]);
});

test('two queries, and two sets of files, share no result', () => {
  const [one, two] = [memoryWorkspace({ a: 'One.' }).files, memoryWorkspace({ a: 'Two.' }).files];
  const read = query(textOf);
  const size = query((files: Files, name: string) => textOf(files, name)?.length);
  expect([read(one, 'a'), read(two, 'a'), size(one, 'a')]).toEqual(['One.', 'Two.', 4]);
});

test('with `same`, an equal result stops a change from spreading', () => {
  const { files } = memoryWorkspace({ 'a.md': 'One.' });
  const size = query((each: Files) => textOf(each, 'a.md')!.length, Object.is);
  const compute = vi.fn((each: Files) => size(each) * 2);
  const doubled = query(compute);
  expect(doubled(files)).toBe(8);
  files.setBuffer(at('a.md'), 'Two.');
  expect(doubled(files)).toBe(8);
  expect(compute).toHaveBeenCalledTimes(1);
  files.setBuffer(at('a.md'), 'Three.');
  expect(doubled(files)).toBe(12);
});

test('arguments that only print alike are kept apart', () => {
  const { files } = memoryWorkspace({});
  const repeat = query((_: Files, ...values: (string | number | undefined)[]) => values);
  for (const values of [[undefined], ['undefined'], [1], ['1'], ['a', 'b'], ['a\nb']])
    expect(repeat(files, ...values)).toEqual(values);
});
