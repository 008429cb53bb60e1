import fs from 'node:fs';
import { createRequire } from 'node:module';
import oniguruma from 'vscode-oniguruma';
import textmate from 'vscode-textmate';
import { describe, expect, test } from 'vitest';
import manifest from '../../package.json';
import { homeFilesOf, ownFilesOf } from '../../server/src/engine/facts/project-files';
import { memoryWorkspace } from '../support/workspace';

const readJson = (path: string) => JSON.parse(fs.readFileSync(path, 'utf8'));
const injection = manifest.contributes.grammars[0]!;

/** As much of a Markdown grammar as the injection has to work with. */
const MARKDOWN = [
  { name: 'markup.fenced_code.block.markdown', begin: '^```', end: '^```' },
  {
    name: 'meta.paragraph.markdown',
    begin: '^(?=\\S)',
    while: '^(?=\\S)',
    patterns: [{ name: 'markup.inline.raw.string.markdown', match: '`[^`]*`' }],
  },
];

await oniguruma.loadWASM(
  fs.readFileSync(createRequire(import.meta.url).resolve('vscode-oniguruma/release/onig.wasm')),
);

describe.each(['text.html.markdown', 'text.html.markdown.prompt'])('in %s', (host) => {
  /** The words that the injection colours, with the first part of their scope. */
  async function coloured(text: string) {
    const registry = new textmate.Registry({
      onigLib: Promise.resolve(oniguruma),
      loadGrammar: async (scopeName) =>
        scopeName === host ? { scopeName, patterns: MARKDOWN } : readJson(injection.path),
      getInjections: (scope) => (injection.injectTo.includes(scope) ? [injection.scopeName] : []),
    });
    const grammar = (await registry.loadGrammar(host))!;
    let state = textmate.INITIAL;
    return text.split('\n').flatMap((line) => {
      const { tokens, ruleStack } = grammar.tokenizeLine(line, state);
      state = ruleStack;
      return tokens.flatMap(({ startIndex, endIndex, scopes }) => {
        const word = line.slice(startIndex, endIndex);
        const scope = scopes.at(-1)!;
        const isOurs = scope.endsWith('.preamble') && /[\p{L}\d]/u.test(word);
        return isOurs ? `${word} ${scope.split('.')[0]}` : [];
      });
    });
  }

  test('markers and variables are coloured', async () => {
    expect(
      await coloured('<!-- section: a order=-1 when=on complete-->\n<<名字>> << b.c >>'),
    ).toEqual([
      'section keyword',
      'a entity',
      'order entity',
      '-1 constant',
      'when entity',
      'on variable',
      'complete storage',
      '名字 variable',
      'b.c variable',
    ]);
  });

  test('each of several texts is coloured', async () => {
    expect((await coloured('<!-- section: a when=v:"x order=1"|y complete -->')).slice(3)).toEqual([
      'v variable',
      '"x order=1" string',
      'y string',
      'complete storage',
    ]);
  });

  test('code and look-alikes are not', async () => {
    const text =
      '```\n<<a>>\n<!-- section: a -->\n```\n`<<b>>` <<EOF a << 2 >> c\n<!-- section: a --> b';
    expect(await coloured(text)).toEqual([]);
  });
});

test.each([
  ['markdown', 'Skill', '.agents/skills/tides/SKILL.md'],
  ['markdown', 'AGENTS.md', 'AGENTS.md'],
  ['markdown', 'Prompt file', 'a.system.md'],
  ['markdown', 'Section', 'a.system.md'],
  ['markdown', 'Context', 'a.system.md'],
])('the %s snippet "%s" gives no error as it stands', (language, name, path) => {
  const defaults = new Map<string, string>();
  const text = (readJson(`snippets/${language}.json`)[name].body.join('\n') as string)
    .replace(/\$\{TM_DIRECTORY[^}]*\}/, 'tides')
    .replace(/\$\{(\d):([^}]*)\}/g, (_, stop, value) => defaults.set(stop, value).get(stop)!)
    .replace(/\$(\d)/g, (_, stop) => defaults.get(stop) ?? '');
  const { project, allFindings } = memoryWorkspace({ [path]: text });
  expect([...ownFilesOf(project), ...homeFilesOf(project)]).toHaveLength(1);
  expect(allFindings().filter(({ severity }) => severity === 'error')).toEqual([]);
});
