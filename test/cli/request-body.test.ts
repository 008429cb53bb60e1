import path from 'node:path';
import ts from 'typescript';
import { describe, expect, test } from 'vitest';
import { requestBody } from '../../server/src/model/request-body';
import { REQUEST_FORMATS, type RequestFormat } from '../../server/src/model/request-tools';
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

const TOOLS = `---
tools:
  - { type: web_search_20250305, name: web_search }
  - { type: web_search, name: browse }
  - { type: custom, name: sql, format: { type: grammar, syntax: regex, definition: 'a+' } }
  - { type: custom, custom: { name: chat, format: { type: grammar, grammar: { syntax: lark, definition: b } } } }
  - { type: custom, name: ping, input_schema: { type: object }, defer_loading: true, cache_control: { type: ephemeral } }
  - { name: now, strict: true }
  - { name: list, parameters: { properties: { 'filter[port]': { type: string } } } }
  - { name: optional, strict: true, parameters: { properties: { a: { type: string } }, additionalProperties: false } }
---
Be brief.`;

const FILES = {
  'tools.system.md': TOOLS,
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
    ['openai-responses', 'max_output_tokens'],
  ])('--max-tokens sets the field of %s', (format, field) => {
    const { stdout } = render('a.system.md', '--format', format, ...FLAGS, '--max-tokens', '50');
    expect(JSON.parse(stdout)[field]).toBe(50);
  });

  test('says on standard error which tool is left out', () => {
    const { run } = sandbox({ 'a.system.md': TOOLS });
    const { status, stdout, stderr } = run([
      'render',
      'a.system.md',
      '--format',
      'openai',
      ...FLAGS,
    ]);
    expect([status, stdout.includes('web_search')]).toEqual([0, false]);
    expect(stderr).toContain('The tool `web_search` is left out.');
  });

  test("--model chooses Claude Code's roles", () => {
    const { run } = sandbox({ '.claude/skills/tides/SKILL.md': skill('tides') });
    const args = ['render', '--harness', 'claude-code', '--format', 'anthropic', '--message', 'Hi'];
    const lastRole = (model: string) =>
      JSON.parse(run([...args, '--model', model]).stdout).messages.at(-1).role;
    expect([lastRole('claude-sonnet-4-5'), lastRole('claude-opus-5')]).toEqual(['user', 'system']);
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

test("for Responses, Codex's system prompt is the instructions, and its skills stay the developer's", () => {
  expect(requestBody(assemble('codex'), 'openai-responses', FIELDS).body).toMatchObject({
    instructions: '[vendor text: base instructions]',
    input: [
      { role: 'developer', content: expect.stringContaining('<skills_instructions>') },
      user(expect.stringContaining('Mind the tide.')),
      { role: 'user' },
      user('Hello.'),
    ],
  });
});

describe('each format carries the tools that its API takes', () => {
  const carried = (format: RequestFormat) => {
    const { body, leftOut } = requestBody(prompt('tools.system.md'), format, FIELDS);
    return {
      tools: JSON.parse(JSON.stringify(body)).tools,
      leftOut: leftOut.map((note) => note.split(' is left out')[0]!.replaceAll('`', '')),
    };
  };
  const closed = { type: 'object', properties: {}, required: [], additionalProperties: false };

  test('openai', () => {
    const { tools, leftOut } = carried('openai');
    const grammar = (syntax: string, definition: string) => ({
      type: 'grammar',
      grammar: { syntax, definition },
    });
    expect(tools).toMatchObject([
      { type: 'custom', custom: { name: 'chat', format: grammar('lark', 'b') } },
      { type: 'function', function: { name: 'list' } },
      { function: { name: 'now', strict: true, parameters: closed } },
      { function: { name: 'optional' } },
      { function: { name: 'ping' } },
      { type: 'custom', custom: { name: 'sql', format: grammar('regex', 'a+') } },
    ]);
    expect(tools[3].function).not.toHaveProperty('strict');
    expect(leftOut).toEqual([
      'The tool browse',
      'strict of optional',
      'defer_loading of ping',
      'cache_control of ping',
      'The tool web_search',
    ]);
  });

  test('openai-responses', () => {
    const { tools, leftOut } = carried('openai-responses');
    expect(tools).toMatchObject([
      { type: 'web_search' },
      {
        type: 'custom',
        name: 'chat',
        format: { type: 'grammar', syntax: 'lark', definition: 'b' },
      },
      { type: 'function', name: 'list', strict: false },
      { name: 'now', strict: true, parameters: closed },
      { name: 'optional', strict: false },
      { name: 'ping', defer_loading: true },
      { type: 'custom', name: 'sql' },
    ]);
    expect(leftOut).toEqual(['strict of optional', 'cache_control of ping', 'The tool web_search']);
  });

  test('anthropic', () => {
    const { tools, leftOut } = carried('anthropic');
    expect(tools).toMatchObject([
      { name: 'now', strict: true, input_schema: closed },
      { name: 'optional', strict: true },
      { name: 'ping', cache_control: { type: 'ephemeral' } },
      { type: 'web_search_20250305', name: 'web_search' },
    ]);
    expect(leftOut).toEqual(['browse', 'chat', 'list', 'sql'].map((name) => `The tool ${name}`));
  });
});

/** Compiles each body as a value of its vendor's request type, and names those that fail. */
function rejectedBySdks(bodies: [name: string, format: string, body: object][]) {
  const source = [
    "import type { ChatCompletionCreateParams as openai } from 'openai/resources/chat/completions';" +
      "import type { MessageCreateParams as anthropic } from '@anthropic-ai/sdk/resources/messages';" +
      "import type { ResponseCreateParams as openairesponses } from 'openai/resources/responses/responses';",
    ...bodies.map(
      ([, format, body]) => `(${JSON.stringify(body)}) satisfies ${format.replace('-', '')};`,
    ),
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

test("the vendors' SDKs take every complete body, and no bare one where they require a model", () => {
  const harnesses = ['dsh', 'qwenpaw', 'codex', 'claude-code', 'gemini', 'opencode', 'hermes'];
  const assemblies = [
    ...['a.system.md', 'tools.system.md', 'plain.md'].map((file) => [file, prompt(file)] as const),
    ...harnesses.map((id) => [id, assemble(id)] as const),
  ];
  const bodies = REQUEST_FORMATS.flatMap((format): [string, string, object][] => [
    ['bare', format, requestBody(prompt('plain.md'), format).body],
    ['limited', format, requestBody(prompt('plain.md'), format, { ...FIELDS, maxTokens: 9 }).body],
    ...assemblies.map(([name, assembly]): [string, string, object] => [
      name,
      format,
      requestBody(assembly, format, FIELDS).body,
    ]),
  ]);
  expect(rejectedBySdks(bodies)).toEqual(['bare, openai', 'bare, anthropic']);
});
