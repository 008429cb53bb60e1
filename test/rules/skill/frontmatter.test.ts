import { expect, test } from 'vitest';
import { check, TIDES, withFields } from '../check';
import { GOOD, WHEN_FIELD } from '../inputs';

test('a BOM is a fault only for a harness that trips on it', () => {
  const entries = { [TIDES]: `\ufeff${GOOD}` };
  expect(check(entries, ['dsh']).found).toEqual([]);
  expect(check(entries).found).toEqual(['skill/frontmatter error [codex] «---»']);
  expect(check(entries).fix('skill/frontmatter')).toMatchObject({
    safe: true,
    text: GOOD,
    left: [],
  });
});

test.each([`\n\n${GOOD}`, GOOD.replace('---', '---  ')])('stray blanks go safely: %j', (text) => {
  expect(check({ [TIDES]: text }).fix('skill/frontmatter')).toMatchObject({
    safe: true,
    text: GOOD,
    left: [],
  });
});

test('text before the block is moved, not lost', () => {
  const { safe, text, left } = check({ [TIDES]: `# Tides\n${GOOD}` }).fix('skill/frontmatter');
  expect([safe, left]).toEqual([false, []]);
  expect(text).toBe(withFields(`name: tides\n${WHEN_FIELD}`, '# Tides\nSteps.\n'));
});

test('an unclosed block is one finding, and is closed at its first blank line', () => {
  const result = check({ [TIDES]: `---\nname: tides\n${WHEN_FIELD}\n\nSteps.\n` });
  expect(result.found).toEqual(['skill/frontmatter error [dsh,codex] «---»']);
  expect(result.fix('skill/frontmatter').left).toEqual([]);
});

test('a missing block is inserted with the line ending of the file', () => {
  const result = check({ [TIDES]: '# Tides\r\n' });
  expect(result.found).toEqual(['skill/frontmatter error [dsh,codex] «# Tides»']);
  expect(result.fix('skill/frontmatter').text).toMatch(
    /^---\r\nname: tides\r\ndescription: .*\r\n---\r\n# Tides/,
  );
});
