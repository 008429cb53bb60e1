import path from 'node:path';
import ts from 'typescript';
import { describe, expect, test } from 'vitest';
import { requestBody } from '../../server/src/model/request-body';
import { at, memoryWorkspace, skill } from '../support/workspace';
import { sandbox } from '../support/sandbox';

const PROMPT = `---
tools: [{ name: tides, parameters: { properties: { port: { type: string } } } }]
---
<!-- section: role -->
Be brief.

<!-- context: today -->
It is Monday.
`;
const FIELDS = { model: 'some-model', message: 'Hello.' };
const FLAGS = ['--model', FIELDS.model, '--message', FIELDS.message];
const PARAMETERS = { properties: { port: { type: 'string' } } };
const user = (content: string) => ({ role: 'user', content });
const printed = (body: object) => `${JSON.stringify(body, undefined, 2)}\n`;

const FILES = {
  'a.system.md': PROMPT,
  'plain.md': 'Be brief.\n',
  ...Object.fromEntries(['AGENTS.md', 'GEMINI.md'].map((name) => [name, 'Mind the tide.\n'])),
  ...Object.fromEntries(
    ['.agents/', '.claude/', '.hermes/', '~/.hermes/', ''].map((folder) => [
      `${folder}skills/tides/SKILL.md`,
      skill('tides'),
    ]),
  ),
  '~/.gemini/GEMINI.md': 'Be kind.\n',
  'agent.json': '{}',
  'skill.json': '{"skills": {"tides": {"enabled": true}}}',
};
const { assemble } = memoryWorkspace(FILES);
const prompt = (file: string) => assemble('prompt', { options: { file: at(file) } });

describe('render --format', () => {
  const render = (...args: string[]) =>
    sandbox({ 'a.system.md': PROMPT, 'AGENTS.md': 'Mind the tide.\n' }).run(['render', ...args]);
  const tool = { name: 'tides', description: '' };

  test('without a model and a message, prints the bare body and says what it lacks', () => {
    const { status, stdout, stderr } = render('a.system.md', '--format', 'anthropic');
    expect(stdout).toBe(
      printed({
        system: 'Be brief.',
        messages: [user('It is Monday.')],
        tools: [{ ...tool, input_schema: PARAMETERS }],
      }),
    );
    expect(stderr.split('\n')).toEqual([
      "The request body lacks `model`, `max_tokens` and the user's message.",
      'The parameters of `tides` need `type: object`.',
      'Give --model and --message for a complete request body.',
      '',
    ]);
    expect(status).toBe(0);
  });

  test('with them, prints a complete body and nothing else', () => {
    const { stdout, stderr } = render('a.system.md', '--format', 'anthropic', ...FLAGS);
    expect(JSON.parse(stdout)).toEqual({
      model: 'some-model',
      max_tokens: 4096,
      system: 'Be brief.',
      messages: [user('It is Monday.'), user('Hello.')],
      tools: [{ ...tool, input_schema: { type: 'object', ...PARAMETERS } }],
    });
    expect(stderr).toBe('');
  });

  test.each([
    ['anthropic', 'max_tokens'],
    ['openai', 'max_completion_tokens'],
  ])('--max-tokens sets the field of %s', (format, field) => {
    const { stdout } = render('a.system.md', '--format', format, ...FLAGS, '--max-tokens', '50');
    expect(JSON.parse(stdout)[field]).toBe(50);
  });

  test("says that a harness's body holds placeholders", () => {
    const { stdout, stderr } = render('--harness', 'opencode', '--format', 'openai', ...FLAGS);
    expect(stdout).toContain('[vendor text: system prompt]');
    expect(stderr).toMatch(/^[^\n]*`\[vendor text: …\]` stands for[^\n]*\n$/);
  });

  test.each([
    [FLAGS, 'need --format'],
    [[...FLAGS, '--format', 'openai', '--json'], 'no --json'],
    [['--format', 'openai', '--max-tokens', '0'], '1 or more'],
  ])('refuses %j', (flags, message) => {
    const { status, stdout, stderr } = render('a.system.md', ...flags);
    expect([status, stdout]).toEqual([2, '']);
    expect(stderr).toContain(message);
  });
});

test('a blank field counts as not given', () => {
  const { body, notes } = requestBody(prompt('plain.md'), 'openai', { model: ' ', message: '\n' });
  expect(printed(body)).toBe(printed({ messages: [{ role: 'system', content: 'Be brief.' }] }));
  expect(notes).toEqual(["The request body lacks `model` and the user's message."]);
});

test.each(['opencode', 'hermes', 'qwenpaw'])(
  '%s sends its instructions and skills in the one system text',
  (harness) => {
    expect(requestBody(assemble(harness), 'openai', FIELDS).body).toMatchObject({
      messages: [
        { role: 'system', content: expect.stringMatching(/Mind the tide[^]*tide times/) },
        user('Hello.'),
      ],
    });
  },
);

test("Codex's developer messages are the system text for Anthropic, which has no such role", () => {
  expect(requestBody(assemble('codex'), 'anthropic', FIELDS).body).toMatchObject({
    system: expect.stringMatching(/base instructions[^]*<skills_instructions>/),
    messages: [user(expect.stringContaining('Mind the tide.')), { role: 'user' }, user('Hello.')],
  });
});

/** Compiles each body as a value of its vendor's request type, and names those that fail. */
function rejectedBySdks(bodies: [name: string, format: string, body: object][]) {
  const source = [
    "import type { ChatCompletionCreateParams as openai } from 'openai/resources/chat/completions';" +
      "import type { MessageCreateParams as anthropic } from '@anthropic-ai/sdk/resources/messages';",
    ...bodies.map(([, format, body]) => `(${JSON.stringify(body)}) satisfies ${format};`),
  ].join('\n');
  const file = path.join(__dirname, 'bodies.ts').replaceAll('\\', '/');
  const options: ts.CompilerOptions = {
    strict: true,
    types: [],
    module: ts.ModuleKind.Preserve,
    target: ts.ScriptTarget.ES2023,
  };
  const host = ts.createCompilerHost(options);
  host.readFile = (name) => (name === file ? source : ts.sys.readFile(name));
  const program = ts.createProgram([file], options, host);
  const compiled = program.getSourceFile(file)!;
  const names = ['the imports', ...bodies.map(([name, format]) => `${name}, ${format}`)];
  const faults = program.getSemanticDiagnostics(compiled);
  return [
    ...new Set(
      faults.map(({ start }) => names[compiled.getLineAndCharacterOfPosition(start!).line]),
    ),
  ];
}

test("the vendors' SDKs take every complete body, and no bare one", () => {
  const harnesses = ['dsh', 'qwenpaw', 'codex', 'claude-code', 'gemini', 'opencode', 'hermes'];
  const assemblies = [
    ...['a.system.md', 'plain.md'].map((file) => [file, prompt(file)] as const),
    ...harnesses.map((id) => [id, assemble(id)] as const),
  ];
  const bodies = (['openai', 'anthropic'] as const).flatMap(
    (format): [string, string, object][] => [
      ['bare', format, requestBody(prompt('plain.md'), format).body],
      [
        'limited',
        format,
        requestBody(prompt('plain.md'), format, { ...FIELDS, maxTokens: 9 }).body,
      ],
      ...assemblies.map(([name, assembly]): [string, string, object] => [
        name,
        format,
        requestBody(assembly, format, FIELDS).body,
      ]),
    ],
  );
  expect(rejectedBySdks(bodies)).toEqual(['bare, openai', 'bare, anthropic']);
});
