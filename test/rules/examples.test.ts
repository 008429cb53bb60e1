import { describe, expect, test } from 'vitest';
import { RULES } from '../../server/src/rules';
import { exampleText, type ExampleFile, type ExampleFiles } from '../../server/src/rules/example';
import { giveCommit } from '../support/memory-git';
import { memoryWorkspace } from '../support/workspace';

function entryOf(file: ExampleFile, n: number) {
  if (typeof file === 'string') return file.replaceAll('{n}', String(n));
  if ('symlink' in file) return file;
  if ('committed' in file) return file.now;
  if ('utf16' in file) return Buffer.from(`\ufeff${file.utf16}`, 'utf16le');
  const pieces = file.map((each) =>
    typeof each === 'string' ? each : each.repeat.repeat(each.times),
  );
  return entryOf(pieces.join(''), n);
}

/** With every file open, as in an editor. */
function findingsIn(files: ExampleFiles) {
  const entries = Object.entries(files).flatMap(([path, file]) => {
    const [range = '{}', count = '1'] = /\{1\.\.(\d+)\}/.exec(path) ?? [];
    return Array.from(
      { length: Number(count) },
      (_, index) => [path.replace(range, String(index + 1)), entryOf(file, index + 1)] as const,
    );
  });
  const committed = Object.entries(files).flatMap(([path, file]) =>
    typeof file === 'object' && 'committed' in file ? [[path, file.committed] as const] : [],
  );
  const { disk, findings } = memoryWorkspace(Object.fromEntries(entries));
  if (committed.length > 0) giveCommit(disk, Object.fromEntries(committed));
  return entries.flatMap(([path]) => findings(path));
}

/** A stop in a code span or a quotation ends no sentence. */
function sentencesIn(message: string) {
  return message.replace(/`[^`]*`|"[^"]*"/g, 'x').split(/[.?]\)? /).length;
}

describe.each(RULES)('the example of $id', ({ id, severities, example }) => {
  test('is reported, at a severity that the rule states', () => {
    const own = findingsIn(example.bad).filter(({ rule }) => rule === id);
    expect(own).not.toEqual([]);
    for (const { severity } of own) expect(severities).toContain(severity);
  });

  test('is reported in at most two sentences', () => {
    const messages = findingsIn(example.bad).map(({ message }) => message);
    expect(messages.filter((message) => sentencesIn(message) > 2)).toEqual([]);
  });

  test('has no finding at all once it is mended', () => {
    expect(findingsIn(example.good).map(({ message }) => message)).toEqual([]);
  });
});

test('an example shows what cannot be typed', () => {
  const files = {
    a: ['Go. ', { repeat: 'On.\n', times: 9 }],
    b: { symlink: 'a' },
    c: { utf16: 'Hi\u202e' },
  };
  expect(exampleText(files)).toBe('── a\nGo. ⟨On. × 9⟩\n\n── b → a\n\n── c (UTF-16)\nHi<U+202E>');
});
