import { describe, expect, test } from 'vitest';
import type { CompletionItem, TextEdit } from 'vscode-languageserver';
import { editor, PROMPT_FILE, SKILL_FILE } from './fixture';

async function complete(entries: Record<string, string>, rest: object = {}) {
  const { ask, withEdit } = await editor(entries);
  const items = (await ask<CompletionItem[] | null>('completion', rest)) ?? [];
  const item = (label: string) => items.find((each) => each.label === label)!;
  return {
    item,
    labels: items.map(({ label }) => label),
    accept: (label: string) => withEdit(item(label).textEdit as TextEdit),
  };
}

const HEAD = `---
include: [base.md]
variables:
  persona: a guide
  shell: {default: zsh, values: [bash, zsh]}
scopes: {review: , audit: }
---
`;
const BASE = { 'base.md': '---\nvariables: {名字: 小林}\n---\n<!-- section: tone -->\nCalm.\n' };
const inBody = (body: string) => complete({ [PROMPT_FILE]: HEAD + body, ...BASE });

describe('in a skill', () => {
  test('fields say who reads them, and those already there are left out', async () => {
    const { labels, item, accept } = await complete({
      [SKILL_FILE]: '---\nname: tides\nuser|\ndescription: Use when asked.\n---\n',
    });
    expect(labels).not.toContain('name');
    expect(labels).not.toContain('description');
    expect(item('user-invocable').detail).toMatch(/^Read by dsh.* Claude Code/);
    expect(labels.indexOf('user-invocable')).toBeLessThan(labels.indexOf('argument-hint'));
    expect(accept('user-invocable')).toContain('\nuser-invocable: \ndescription');
  });

  test.each([
    ['a boolean', '---\nuser-invocable: |\n---\n', ['true', 'false']],
    ['the name', '---\r\nname: t|\r\n---\r\n', ['tides']],
    ['a description', '---\ndescription: Use |\n---\n', []],
    ['a block of text', '---\ndescription: >\n  Use\n  |\n---\n', []],
    ['a key without its space', '---\nuser-invocable:|\n---\n', []],
    ['the body', '---\nname: tides\n---\nna|', []],
  ])('values for %s', async (_, text, labels) => {
    expect((await complete({ [SKILL_FILE]: text })).labels).toEqual(labels);
  });

  test('unclosed frontmatter, and a key that has its colon', async () => {
    expect((await complete({ [SKILL_FILE]: '---\n|' })).accept('name')).toBe('---\nname: ');
    const retyped = await complete({ [SKILL_FILE]: '---\nna|em: x\n---\n' });
    expect(retyped.accept('name')).toBe('---\nname: x\n---\n');
  });

  test('every field that a harness reads has a meaning', async () => {
    const { labels, item } = await complete({ [SKILL_FILE]: '---\n|\n---\n' });
    expect(labels).toContain('when_to_use');
    expect(labels.filter((label) => !item(label).documentation)).toEqual([]);
  });

  test('paths in a link', async () => {
    const { accept } = await complete({
      [SKILL_FILE]: '[ports](refs/|)',
      '.agents/skills/tides/refs/all ports.md': '',
      '.agents/skills/tides/refs/c#.md': '',
    });
    expect(accept('all ports.md')).toBe('[ports](refs/all%20ports.md)');
    expect(accept('c#.md')).toBe('[ports](refs/c%23.md)');
  });
});

test('paths in an import of an instruction file', async () => {
  const { accept } = await complete({ 'CLAUDE.md': 'See @docs/|', 'docs/ports.md': '' });
  expect(accept('ports.md')).toBe('See @docs/ports.md');
});

describe('in a prompt file', () => {
  test('variables: included ones, its own, then the built-in ones', async () => {
    const { labels, item } = await inBody('<<|');
    expect(labels.slice(0, 4)).toEqual(['名字', 'persona', 'shell', 'os']);
    expect(item('persona').detail).toBe('a guide');
  });

  test.each([
    ['<<|', '<<persona>>'],
    ['<<pe|>>', '<<persona>>'],
    ['<<|>', '<<persona>>'],
    ['<< pe|rsn >>.', '<< persona >>.'],
    ['<<pe|rest', '<<persona>>rest'],
    ['<!-- section: a when=|-->', '<!-- section: a when=persona-->'],
  ])('%s is closed once', async (typed, result) => {
    expect((await inBody(typed)).accept('persona')).toBe(HEAD + result);
  });

  test.each([
    ['b¦|zsh', 'bash|zsh'],
    ['"zsh"|"b¦"', '"zsh"|"bash"'],
  ])('one of several texts is completed alone: %s', async (typed, result) => {
    const marker = (texts: string) => `<!-- section: a when=shell:${texts} -->`;
    expect((await inBody(marker(typed))).accept('bash')).toBe(HEAD + marker(result));
  });

  test.each([
    ['<!-- |', ['section', 'context']],
    ['<!-- section: | -->', ['tone']],
    ['<!-- section: to| scope=review -->', ['tone']],
    ['<!-- section: a order=1 | when=x -->', ['scope', 'unless', 'complete']],
    ['<!-- context: a | -->', ['order', 'scope', 'when', 'unless']],
    ['<!-- section: a scope=| -->', ['review', 'audit']],
    ['<!-- section: a when=shell:| -->', ['bash', 'zsh']],
    ['<!-- section: a when=shell:bash|¦ -->', ['zsh']],
    ['<!-- section: a when=scope:"a b"|"review"|¦ -->', ['audit']],
    ['```\n<!-- section: | -->\n```', []],
    ['a << |', []],
    ['\\<<|', []],
    ['<<persona>> |', []],
    ['{{|', []],
  ])('%s', async (typed, labels) => {
    expect((await inBody(typed)).labels).toEqual(labels);
  });

  test.each([
    ['variables:\n  a:\n    default: x\n    |', ['description', 'values']],
    ['variables:\n  a: {values: [x, y], default: |}', ['x', 'y']],
    ['scopes:\n  a:\n  b:\n    extends: |', ['a']],
    ['scopes:\n  a: {|}', ['variables', 'extends', 'tools', 'withoutTools']],
    ['variables: {v: 1}\nscopes:\n  a:\n    variables: {|}', ['v']],
    ['variables:\n  v: 1\nscopes:\n  a:\n    variables:\n      v2|', ['v']],
    ['placeholders: |', ['angle', 'mustache']],
    ['tools: [{name: run}]\ntoolOrder:\n  - |', ['run', '<unlisted-tools>']],
    ['include: [|]', ['parts/']],
    ['include:\n  - "parts/t|"', ['tone.md']],
    ['tools: [parts/|]', ['tools.json']],
  ])('frontmatter %j', async (yaml, labels) => {
    const found = await complete({
      [PROMPT_FILE]: `---\n${yaml}\n---\n`,
      'parts/tone.md': '',
      'parts/tools.json': '[]',
    });
    expect(found.labels).toEqual(labels);
  });

  test("an included file sees the including one's names, in its own brackets", async () => {
    const { accept } = await complete({
      'base.md': '---\nplaceholders: mustache\n---\n{{|',
      [PROMPT_FILE]: HEAD,
    });
    expect(accept('persona')).toMatch(/\{\{persona\}\}$/);
  });
});

test("a dsh persona gets dsh's variables", async () => {
  const { labels } = await complete({
    '~/.dsh/cordis.patch.yml': '- id: system-prompt\n  config:\n    persona: You run {{|}}\n',
    'AGENTS.md': 'Hi.',
  });
  expect(labels).toEqual(['provider', 'model', 'cwd']);
});

test('other Markdown, and a space between words, get nothing', async () => {
  expect((await complete({ 'README.md': '---\n|\n---\n' })).labels).toEqual([]);
  const context = { triggerKind: 2, triggerCharacter: ' ' };
  expect((await complete({ [PROMPT_FILE]: '<!-- |' }, { context })).labels).toEqual([]);
});

test.each([
  [['markdown'], { kind: 'markdown', value: expect.any(String) }],
  [['plaintext'], expect.any(String)],
  [undefined, expect.any(String)],
])('a client that takes %j gets its documentation so', async (documentationFormat, expected) => {
  const capabilities = {
    textDocument: { completion: { completionItem: { documentationFormat } } },
  };
  const { ask } = await editor({ [SKILL_FILE]: '---\n|\n---\n' }, { capabilities });
  const items = await ask<CompletionItem[]>('completion');
  expect(items.find(({ label }) => label === 'name')!.documentation).toEqual(expected);
});
