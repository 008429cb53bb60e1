import { describe, expect, test } from 'vitest';
import type { Location, Range, WorkspaceEdit } from 'vscode-languageserver';
import { skill } from '../../support/workspace';
import { editor, PROMPT_FILE, SKILL_FILE } from './fixture';

const MAIN = `---
include: [parts/*.md]
variables:
  "who": you
scopes:
  review: {variables: {who: a reviewer}}
  audit: {extends: review}
tools: [tools.json]
toolOrder: [run]
---
<!-- section: tone scope=review when=who -->
Strict, <<who>>, on <<os>>. \\<<who>> \`<<interface>>\`
`;
const PARTS = {
  'parts/a.md': '<!-- section: tone unless=scope:review -->\nCalm, `<< who >>`.\n',
  'parts/b.md': '\nPlain.\n',
  'tools.json': '[{"name": "run"}]',
};

/** The cursor goes where `marked` has its bar. */
function at(marked: string, more: Record<string, string> = {}) {
  return editor({
    [PROMPT_FILE]: MAIN.replace(marked.replace('|', ''), marked),
    ...PARTS,
    ...more,
  });
}

async function places(marked: string, method: string, rest: object = {}) {
  const { ask, describe } = await at(marked);
  return ((await ask<Location[] | null>(method, rest)) ?? []).map(describe);
}

async function rename(opened: ReturnType<typeof editor>, newName: string) {
  const { ask, outcomeOf } = await opened;
  return outcomeOf(await ask<WorkspaceEdit>('rename', { newName }));
}

test.each([
  ['<<w|ho>>', ['agent.system.md:4 who', 'agent.system.md:6 who']],
  ['extends: |review', ['agent.system.md:6 review']],
  // The marker also overrides a section, so that is a target too.
  ['scope=|review', [expect.stringMatching(/^parts\/a\.md:1/), 'agent.system.md:6 review']],
  ['[r|un]', ['tools.json:1 run']],
  ['parts/|*.md', ['parts/a.md:1', 'parts/b.md:1']],
  ['<<o|s>>', []],
  ['\\<<w|ho>>', []],
])('the definition of %s', async (marked, expected) => {
  expect(await places(marked, 'definition')).toEqual(expected);
});

test.each([
  ['<!-- section: |a -->\n<!-- section: a scope=s -->', 5],
  ['<!-- section: a -->\n<!-- section: |a scope=s -->', 4],
])('the definition of a section is the other end of its override', async (body, line) => {
  const { ask } = await editor({ [PROMPT_FILE]: `---\nscopes: {s: }\n---\n${body}` });
  const found = await ask<Location[]>('definition');
  expect(found.map(({ range }) => range.start.line + 1)).toEqual([line]);
});

test('references cross files and hold conditions, but no escaped placeholder', async () => {
  const context = { includeDeclaration: false };
  expect(await places('"w|ho"', 'references', { context })).toEqual([
    'parts/a.md:2 who',
    'agent.system.md:11 who',
    'agent.system.md:12 who',
  ]);
  expect(await places('<<inter|face>>', 'references', { context })).toEqual([]);
});

describe('rename', () => {
  test('a variable', async () => {
    expect(await rename(at('when=w|ho'), '用户')).toEqual({
      [PROMPT_FILE]: MAIN.replace(/(?<!\\<<)who/g, '用户'),
      'parts/a.md': PARTS['parts/a.md'].replace('who', '用户'),
    });
  });

  test("a variable, also in a tool's descriptions and conditions, in any file", async () => {
    const files = (name: string, bar = '') => ({
      [PROMPT_FILE]: `---
variables: {${name}: Leith}
tools:
  - tools.json
  - name: book
    when: ${name}:a
    description: >
      Books a berth
      in <<${bar}${name}>>, not \\<<port>>.
---
Hello.`,
      'tools.json': `{"name": "a", "parameters": {"properties": {"p": {"description": "\\"In\\"\\n<<${name}>>"}}}}`,
    });
    expect(await rename(editor(files('port', '|')), 'harbour')).toEqual(files('harbour'));
  });

  test('a scope, also where a condition compares it', async () => {
    expect(await rename(at('extends: rev|iew'), 'check')).toEqual({
      [PROMPT_FILE]: MAIN.replace(/review\b/g, 'check'),
      'parts/a.md': PARTS['parts/a.md'].replace('review', 'check'),
    });
  });

  test('a section, in every prompt that shares it and in no other', async () => {
    const outcome = await rename(
      at('section: to|ne', {
        'second.system.md': '---\ninclude: [parts/a.md]\n---\n<!-- section: tone -->\n',
        'apart.system.md': '---\ninclude: [parts/b.md]\n---\n<!-- section: tone -->\n',
      }),
      'voice',
    );
    expect(Object.keys(outcome).sort()).toEqual([PROMPT_FILE, 'parts/a.md', 'second.system.md']);
    expect(Object.values(outcome).join()).not.toContain('tone');
  });

  test('a section that is named after its file gets a marker', async () => {
    const opened = editor({
      [PROMPT_FILE]: '---\ninclude: [b.md]\n---\n<!-- section: |b -->\n',
      'b.md': '\r\nPlain.\r\n',
    });
    expect((await rename(opened, 'c'))['b.md']).toBe('\r\n<!-- section: c -->\r\nPlain.\r\n');
  });

  test.each([
    ['<<w|ho>>', 'os', /already in use/],
    ['<<w|ho>>', 'interface', /already in use/],
    ['<<w|ho>>', '1st', /Start the name/],
    ['scope=|review', 'audit', /already in use/],
    ['section: to|ne', 'two words', /one word/],
    ['<<o|s>>', 'system', /built in/],
  ])('%s to %s is refused', async (marked, name, message) => {
    await expect(rename(at(marked), name)).rejects.toThrow(message);
  });

  test('prepare gives the bare name, and in plain text says what can be renamed', async () => {
    const { ask, textIn } = await at('"w|ho"');
    expect(textIn((await ask<{ range: Range }>('prepareRename')).range)).toBe('who');
    await expect((await at('Str|ict')).ask('prepareRename')).rejects.toThrow('Preamble renames');
  });
});

describe('renaming a skill', () => {
  test('moves its folder, and keeps the quotes', async () => {
    expect(await rename(editor({ [SKILL_FILE]: skill('"ti|des"') }), 'tide-chart')).toEqual({
      [SKILL_FILE]: skill('"tide-chart"'),
      moved: '.agents/skills/tides → .agents/skills/tide-chart',
    });
  });

  test('moves the file of a skill that has no folder', async () => {
    const outcome = await rename(editor({ '.dsh/skills/tides.md': skill('ti|des') }), '2026');
    expect(outcome).toEqual({
      '.dsh/skills/tides.md': skill('"2026"'),
      moved: '.dsh/skills/tides.md → .dsh/skills/2026.md',
    });
  });

  test.each(['SKILL.md', '.agents/skills/SKILL.md'])(
    'never moves the folder of %s',
    async (path) => {
      expect(await rename(editor({ [path]: skill('ti|des') }), 'b')).toEqual({
        [path]: skill('b'),
      });
    },
  );

  test.each([
    ['../up', /kebab-case/],
    ['ports', /\.agents\/skills\/ports already exists/],
  ])('to %s is refused', async (name, message) => {
    const entries = { [SKILL_FILE]: skill('ti|des'), '.agents/skills/ports/notes.txt': '' };
    await expect(rename(editor(entries), name)).rejects.toThrow(message);
  });
});
