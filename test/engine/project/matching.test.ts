import fc from 'fast-check';
import { expect, test } from 'vitest';
import { firstMatch } from '../../../server/src/engine';
import * as paths from '../../../server/src/files/paths';
import { HARNESSES } from '../../../server/src/harnesses';
import { at, memoryWorkspace } from '../../support/workspace';

const FILES = [
  'Makefile',
  '.env',
  'a.ts',
  'src/api.ts',
  'src/api.test.ts',
  'src/API-v2/Index.TSX',
  'src/v1/user_name.js',
  'src/app/[id]/page.tsx',
  'src/app/(shop)/page.tsx',
  'web/src/a+b.css',
  'web/my notes.md',
  'web/@types/c$.d.ts',
  '文档/潮汐2.md',
  'docs/café.md',
  'docs/ΟΔΟΣ.md',
];
const { project } = memoryWorkspace(Object.fromEntries(FILES.map((path) => [path, ''])));

/** Ways to write a piece of a path so that it may still match. */
const DISGUISES: ((piece: string) => string)[] = [
  () => '*',
  () => '**',
  (piece) => piece.toUpperCase(),
  (piece) => `${piece.slice(0, 1)}*`,
  (piece) => `*${piece.slice(1)}`,
  (piece) => `?${piece.slice(1)}`,
  (piece) => `[${piece.slice(0, 1)}x]${piece.slice(1)}`,
  (piece) => `\\${piece}`,
  (piece) => `{${piece},other}`,
  (piece) => `{,other}${piece}`,
  (piece) => `@(other|${piece})`,
  (piece) => `${piece}|other`,
  (piece) => `${piece}+`,
  (piece) => `"${piece.slice(0, 1)}"${piece.slice(1)}`,
  (piece) => piece.replace(/\d/, '{1..3}'),
  () => '!(other)',
  () => 'other',
];

const globs = fc
  .record({
    path: fc.constantFrom(...FILES),
    from: fc.nat(2),
    prefix: fc.constantFrom('', '', '', '**/', '/', './', '!'),
    suffix: fc.constantFrom('', '', '', '', '/**', '/'),
    changes: fc.array(fc.tuple(fc.nat(), fc.constantFrom(...DISGUISES)), { maxLength: 2 }),
  })
  .map(({ path, from, prefix, suffix, changes }) => {
    const pieces = (path.split('/').slice(from).join('/') || path).split(/([/.])/);
    for (const [index, disguise] of changes)
      pieces[index % pieces.length] = disguise(pieces[index % pieces.length]!);
    return prefix + pieces.join('') + suffix;
  });

test.each(HARNESSES.filter((harness) => harness.globMatcher))(
  'the index finds a file for a glob of $id exactly when trying every file does',
  (harness) => {
    let matched = 0;
    const property = fc.property(
      fc.array(globs, { minLength: 1, maxLength: 2 }),
      fc.constantFrom(at('.'), at('.'), at('src'), at('..')),
      (some, base) => {
        const matches = harness.globMatcher!(some);
        const all = FILES.map(at).filter(
          (path) => paths.isWithin(base, path) && matches(paths.relativePosix(base, path)),
        );
        matched += Number(all.length > 0);
        expect(all.length > 0 ? all : [undefined]).toContain(
          firstMatch(project, base, some, matches),
        );
      },
    );
    fc.assert(property, { seed: 1, numRuns: 1000 });
    expect(matched).toBeGreaterThan(100);
  },
);

test('a glob is tried only on the files that have its rarest word', () => {
  const tried: string[] = [];
  firstMatch(project, at('.'), ['src/**/*.css'], (path) => !tried.push(path));
  expect(tried).toEqual(['web/src/a+b.css']);
});
