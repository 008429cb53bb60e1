import { expect, test } from 'vitest';
import { applyEdits } from '../../../server/src/model/edits';
import { skill } from '../../support/workspace';
import { check } from '../check';
import { checkPrompt } from '../inputs';

const RULE = 'template/leftover';
const withCity = (body: string) => checkPrompt('variables: {city: Oslo}', `<<city>>\n\n${body}`);

test.each([
  '${city}',
  '${hints.city}',
  '${ hints?.城市 }',
  '${TOOL_NAME}',
  '${ports.join(", ")}',
  '${isOn ? "a" : "b"}',
  '{% if city %}',
  '{%- endfor -%}',
  '{city}',
])('%s is marked', (typed) => {
  expect(withCity(`Go to "${typed}".`).found).toEqual([`${RULE} warning [prompt] «${typed}»`]);
});

test.each([
  'Call /users/{id}, or write {{name}}.',
  '{"city": "${city}", "near": ["{city}"], "n": {"a": 1}}',
  'print(f"In {city}")',
  'const { city } = hints;',
  'Use `${city}` and `{% if %}`.',
  '```js\n`${city}` {city}\n```',
  'Look in ${HOME}, ${1}, ${port:-80} or ${{ github.ref }}.',
  'Escaped: \\${city}. Maths: ${x}$. Odds of {5%} to {10%}.',
])('%s is no leftover', (body) => expect(withCity(body).found).toEqual([]));

test('a file with tags has leftovers in double braces too, unless those are its placeholders', () => {
  const body = '{% if a %}{{ task }}';
  expect(withCity(body).all).toHaveLength(2);
  expect(checkPrompt('placeholders: mustache\nvariables: {task: }', body).all).toHaveLength(1);
});

test('what a harness fills in is left alone', () => {
  const path = '.claude/skills/tides/SKILL.md';
  const files = {
    [path]: `${skill('tides')}In \${CLAUDE_SKILL_DIR}.`,
    'preamble.yaml': `prompts: [${path}]`,
  };
  expect(check(files).rules).not.toContain(RULE);
});

test.each([
  ['${a} ${b.c}, ${a}', '---\nvariables:\n  a:\n  b.c:\n---\n<<a>> <<b.c>>, <<a>>'],
  [
    '---\r\nvariables:\r\n  city:\r\n---\r\n{city} {{city}} ${a} `${b}`\r\n',
    '---\r\nvariables:\r\n  city:\r\n  a:\r\n---\r\n<<city>> <<city>> <<a>> `${b}`\r\n',
  ],
  [
    '---\nvariables: {z: 1}\nplaceholders: mustache\n---\n{{z}} ${a} ${b}',
    '---\nvariables: {a: null, b: null, z: 1}\nplaceholders: mustache\n---\n{{z}} {{a}} {{b}}',
  ],
  [
    '---\ntools:\n  - name: t\n    description: "In ${a}, not `${b}`"\n---\nHi ${a}',
    '---\ntools:\n  - name: t\n    description: "In <<a>>, not `${b}`"\nvariables:\n  a:\n---\nHi <<a>>',
  ],
  ['<<date>> ${date} ${scope}', '---\nvariables:\n  scope:\n---\n<<date>> <<date>> <<scope>>'],
])('one fix converts and declares all of %j', (text, fixed) => {
  const findings = check({ 'a.system.md': text }).all.filter(({ rule }) => rule === RULE);
  const results = findings.map(({ fixes }) => applyEdits(text, fixes[0]!.edits));
  expect(new Set(results)).toEqual(new Set([fixed]));
  expect(check({ 'a.system.md': fixed }).found).toEqual([]);
});

test('a template gets no frontmatter', () => {
  const result = check({ 'a.txt': 'Hi ${name}.', 'preamble.yaml': 'templates: [a.txt]' });
  expect(result.fix(RULE)).toMatchObject({ text: 'Hi <<name>>.', left: [] });
});
