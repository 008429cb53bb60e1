import { expect, test } from 'vitest';
import { filesUnder } from '../../server/src/engine/facts/project-files';
import { at, skill } from '../support/workspace';
import { check, TIDES } from './check';

const messagesOf = (result: ReturnType<typeof check>) => result.all.map(({ message }) => message);

test('a folder that stands where a file should be is named as one', () => {
  const result = check({ 'AGENTS.md': null, [TIDES]: null, 'docs/notes.md': null });
  expect(result.all).toMatchObject([
    { rule: 'file/limit', at: { path: at(TIDES) }, message: 'It is a folder, not a file.' },
    { rule: 'file/limit', at: { path: at('AGENTS.md') }, message: 'It is a folder, not a file.' },
  ]);
});

test.each([
  ['~/.dsh/cordis.patch.yml', '- id: tool-skill\n', 'dsh'],
  ['.gemini/settings.json', '{}', 'gemini'],
  ['opencode.json', '{}', 'opencode'],
])('%s saved as UTF-16 gets one finding that says so', (path, text, harness) => {
  const result = check({ [path]: Buffer.from(`\ufeff${text}`, 'utf16le') }, [harness]);
  expect(messagesOf(result)).toEqual([expect.stringContaining('it is saved as UTF-16.')]);
});

test('a config that cannot be read gets one finding', () => {
  const result = check({ '~/.dsh/cordis.patch.yml': 'x'.repeat(9_000_000) });
  expect(messagesOf(result)).toEqual([expect.stringContaining("larger than Preamble's limit")]);
});

test('an include that cannot be read concerns the prompt alone', () => {
  const result = check({
    'a.system.md': '---\ninclude: [b.md]\n---\n',
    'b.md': { symlink: 'b.md' },
  });
  expect(result.only('file/limit').harnesses).toEqual(['prompt']);
});

test('unclosed frontmatter in a prompt file is one finding', () => {
  const result = check({ 'a.system.md': '---\nvariables:\n  tone: calm\nBe <<tone>>.' });
  expect(messagesOf(result)).toEqual([expect.stringContaining('not closed')]);
});

test('an unclosed bracket is named in plain words', () => {
  const result = check({ 'a.system.md': '---\nvariables: {\n---\n' });
  expect(messagesOf(result)).toEqual([expect.stringContaining('A closing `}` is missing')]);
});

test('a folder that git ignores is checked when it is asked for', () => {
  const { all, workspace } = check({
    '.gitignore': 'vendor\n',
    'preamble.yaml': 'ignore: [vendor/old]',
    'vendor/tides/SKILL.md': skill('Tides'),
    'vendor/old/SKILL.md': skill('Old'),
  });
  expect(all).toEqual([]);
  expect([...filesUnder(workspace, [at('vendor')]).keys()]).toEqual([at('vendor/tides/SKILL.md')]);
});

test.each([
  ['preamble.yaml', 'harnesses: [dsh]\rignore: []\r', 'lone carriage return'],
  ['preamble.yaml', '```yaml\nharnesses: [dsh]\n```\n', 'code fence'],
  ['preamble.yaml', 'ignore: []\nharnesses:\u00a0[dsh]\n', 'no-break'],
  ['a.system.md', '---\rvariables: {tone: calm}\r---\rBe <<tone>>.', 'lone carriage return'],
])('%s saved as %j gets a message that names the cause', (path, text, cause) => {
  expect(messagesOf(check({ [path]: text }))).toEqual([expect.stringContaining(cause)]);
});

test.each([
  ['CRLF', (text: string) => text.replaceAll('\n', '\r\n')],
  ['a BOM', (text: string) => `\ufeff${text}`],
  ['no last line end', (text: string) => text.trimEnd()],
  ['blank lines', (text: string) => text.replaceAll('\n', '\n\n')],
])('files saved with %s are clean', (_, save) => {
  const result = check({
    'preamble.yaml': save('harnesses: [dsh]\nlimits:\n  description: 100\n'),
    'a.system.md': save('---\nvariables:\n  tone: calm\n---\nBe <<tone>>.\n'),
    [TIDES]: save(skill('tides')),
  });
  expect([result.found, result.project.config.limits.description]).toEqual([[], 100]);
});
