import { execFile, execFileSync, spawnSync } from 'node:child_process';
import http from 'node:http';
import type { AddressInfo } from 'node:net';
import path from 'node:path';
import { json } from 'node:stream/consumers';
import { promisify } from 'node:util';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { usageOf } from '../../server/src/features/generate/usage';
import { promptRenderer } from '../../server/src/prompt';
import { sandbox } from '../support/sandbox';
import { at, memoryWorkspace } from '../support/workspace';
import { byPython, generated, library } from './ways';

const EXAMPLE = path.resolve('examples/agent/harbour.system.md');
const withTool = (tool: object, rest = '') =>
  `---\n${rest}tools: [${JSON.stringify(tool)}]\n---\nHello.\n`;
const binary = (name: string) => path.resolve('node_modules/.bin', name);

describe('tools', () => {
  test('follow the scope, a variable and the caller', async () => {
    const prompt = await library.loadPrompt(EXAMPLE);
    const names = (options = {}) => prompt.render(options).tools.map(({ name }) => name);
    expect(names()).toEqual(['read_file', 'write_file']);
    expect(names({ scope: 'planner' })).toEqual(['book_berth', 'read_file', 'write_file']);
    expect(names({ variables: { online: true } })).toEqual([
      'read_file',
      'web_search',
      'write_file',
    ]);
    const tools = [{ name: 'write_file' }, { type: 'function', function: { name: 'ping' } }];
    expect(names({ scope: 'auditor', tools })).toEqual(['ping', 'read_file']);
    expect(prompt.render({ scope: 'planner' }).tools[0]!.description).toBe(
      'Books a berth in Dover.',
    );
  });

  test("arrive whole, without MCP's own keys", () => {
    const search = { type: 'web_search_20250305', name: 'web_search', max_uses: 2 };
    const extras = { strict: true, cache_control: { type: 'ephemeral' } };
    const own = {
      name: 'a',
      description: '<<nobody>>',
      input_schema: { type: 'object', additionalProperties: false },
      ...extras,
    };
    const prompt = library.parsePrompt(withTool([{ ...own, annotations: {} }, search]));
    expect(prompt.request('anthropic', { model: 'm' }).tools).toEqual([own, search]);
    expect(prompt.request('openai', { model: 'm', onWarning() {} }).tools).toEqual([
      {
        type: 'function',
        function: {
          name: 'a',
          description: '<<nobody>>',
          parameters: own.input_schema,
          strict: true,
        },
      },
    ]);
  });

  test('that a format cannot carry are told to the caller, or once to the process', () => {
    const prompt = library.parsePrompt(withTool({ type: 'web_search_20250305', name: 'search' }));
    const emitWarning = vi.spyOn(process, 'emitWarning').mockReturnValue();
    onTestFinished(() => emitWarning.mockRestore());
    for (const format of ['anthropic', 'openai', 'openai'] as const)
      prompt.request(format, { model: 'm' });
    const told: string[] = [];
    const body = prompt.request('openai', { model: 'm', onWarning: (each) => told.push(each) });
    expect(body).not.toHaveProperty('tools');
    expect(told).toEqual([expect.stringContaining('`search` is left out')]);
    expect(emitWarning.mock.calls).toEqual([[told[0], 'PreambleWarning']]);
  });
});

test('strict refuses a misspelt variable, and names the near one', () => {
  const text = '---\nvariables: { city: Oslo }\n---\nIn <<city>>.';
  const variables = { ctiy: 'Leith' };
  const [plain, strict] = [library.parsePrompt(text), library.parsePrompt(text, { strict: true })];
  expect(plain.render({ variables }).system).toBe('In Oslo.');
  expect(() => plain.render({ variables, strict: true })).toThrow(/`ctiy`.*mean `city`/);
  expect(() => strict.request('openai', { model: 'm', variables })).toThrow(library.PromptError);
  expect(strict.render({ variables: { city: 'Leith', date: 'today' } }).system).toBe('In Leith.');
});

test('an unknown format is a PromptError that names the known ones', () => {
  const request = () => library.parsePrompt('Hi.').request('responses' as 'openai', { model: 'm' });
  expect(request).toThrow(library.PromptError);
  expect(request).toThrow('openai-responses');
});

test('a list holds only plain values', () => {
  const prompt = library.parsePrompt('---\nvariables: { ports: }\n---\n<<ports>>');
  expect(prompt.render({ variables: { ports: ['a', 2, true] } }).system).toBe('- a\n- 2\n- true');
  for (const item of [{}, ['a'], null])
    expect(() => prompt.render({ variables: { ports: [item as string] } })).toThrow('`ports`');
});

test("Python's floats read as in the library, and a missing value is a PromptError", () => {
  const { at } = sandbox({
    'a.system.md': '---\nvariables: { n: }\n---\n<<n>>\n<!-- section: on when=n -->\non',
  });
  const module = generated(at('a.system.md'), 'python')!;
  const code = `${module}\nfor n in (0.0, -0.0, 1.0, [2.0]): print(repr(render(n=n)["system"]))`;
  expect(`${execFileSync('python3', ['-c', code])}`.split(/\r?\n/)).toEqual([
    "'0'",
    "'0'",
    "'1\\n\\non'",
    "'- 2\\n\\non'",
    '',
  ]);
  expect(byPython([{ code: module, calls: [{}] }])).toEqual([['error']]);
});

test('problems have a file and a line', async () => {
  const problemsOf = async (work: () => unknown) => {
    const error = await Promise.resolve()
      .then(work)
      .catch((thrown) => thrown);
    expect(error).toBeInstanceOf(library.PromptError);
    return error.problems.map(
      ({ file, line }: { file: string; line: number }) => `${path.basename(file)}:${line}`,
    );
  };
  const prompt = library.parsePrompt('---\nvariables: { who: }\n---\n\nHello, <<who>>.', {
    path: 'a.md',
  });
  expect(await problemsOf(() => prompt.render())).toEqual(['a.md:5']);
  expect(await problemsOf(() => prompt.render({ variables: { who: {} as string } }))).toEqual([
    'a.md:1',
  ]);
  expect(await problemsOf(() => library.loadPrompt('gone.system.md'))).toEqual([
    'gone.system.md:1',
  ]);
  expect(prompt.render({ variables: { who: '<<who>>' } }).system).toBe('Hello, <<who>>.');
});

test.each([
  [
    withTool({ name: 'a', parameters: { type: 'object', properties: { p: { type: 'strng' } } } }),
    '"strng"',
    '`string`',
  ],
  [
    withTool({ name: 'a', parameters: { properties: { port: {} }, required: ['prot'] } }),
    '"prot"',
    '`port`',
  ],
  [withTool({ name: 'a.b' }), 'a.b', '64'],
  [withTool({ name: 'a', parameters: { type: 'string' } }), '"string"', 'type: object'],
  [
    withTool({ name: 'a', strict: true, parameters: { type: 'object' } }),
    '"object"',
    'additionalProperties',
  ],
  [
    withTool({ name: 'a', description: '<<team>> <<taem>>' }, 'variables: { team: x }\n'),
    '<<taem>>',
    '`team`',
  ],
  ['---\nvariables: { team: x }\n---\n<<team>> and {{team}}', '{{team}}', '`<<team>>`'],
])('a slip gets a warning, and still renders: %s', (text, place, words) => {
  const { findings, textAt } = memoryWorkspace({ 'a.system.md': text });
  expect(
    findings('a.system.md').map(({ severity, at, message }) => [severity, textAt(at), message]),
  ).toEqual([['warning', place, expect.stringContaining(words)]]);
  expect(library.parsePrompt(text).render().system).not.toBe('');
});

describe('the command', () => {
  const PROMPT = { 'a.system.md': '---\nvariables: { memory: none }\n---\n<<memory>>' };

  test('takes large values from a file or standard input, and warns of a slip', () => {
    const memory = '<<memory>>\n<!-- section: x -->\n'.repeat(8000);
    const { run, at } = sandbox({
      ...PROMPT,
      'v.json': JSON.stringify({ memory }),
      'v.yaml': '\ufeffmemory: 1.10\r\n',
    });
    expect(run(['render', 'a.system.md', '--vars', 'v.json']).stdout).toBe(memory);
    expect(run(['render', 'a.system.md', '--vars', 'v.yaml']).stdout).toBe('1.10');
    const args = ['dist/cli.js', 'render', at('a.system.md'), '--vars', '-'];
    expect(`${execFileSync(process.execPath, args, { input: JSON.stringify({ memory }) })}`).toBe(
      memory,
    );
    expect(run(['render', 'a.system.md', '--var', 'memroy=x'])).toMatchObject({
      status: 0,
      stdout: 'none',
      stderr: expect.stringMatching(/memroy.*memory/),
    });
  });

  test('writes a module, knows when it is stale, and overwrites nothing else', () => {
    const { run, write, read } = sandbox({ ...PROMPT, 'mine.py': 'x = 1\n' });
    const status = (out: string, ...more: string[]) =>
      run(['generate', 'a.system.md', '--lang', 'python', '--out', out, ...more]).status;
    expect([status('a.py', '--check'), status('a.py'), status('a.py', '--check')]).toEqual([
      1, 0, 0,
    ]);
    write('a.py', read('a.py').replaceAll('\n', '\r\n'));
    expect(status('a.py', '--check')).toBe(0);
    write('a.system.md', 'Other.');
    expect([status('a.py', '--check'), status('mine.py'), read('mine.py')]).toEqual([
      1,
      2,
      'x = 1\n',
    ]);
    write('a.system.md', '---\nvariables: { a-b: 1, a.b: 2 }\n---\nHello.');
    expect(status('a.py')).toBe(1);
  });
});

describe("the language's own checker", () => {
  const modules = (lang: 'python' | 'typescript') => {
    const { at } = sandbox({
      'all.system.md': '<<os>> <<cwd>> <<date>> <<tools.json>> <<tools.xml>> <<tools.markdown>>',
      'bare.system.md': 'Hello.',
      'needy.system.md':
        '---\nvariables: { city: , note: }\n---\n<<city>>\n<!-- section: n when=note -->\n<<note>>',
      'scoped.system.md':
        '---\nvariables: { city: , text: }\nscopes: { home: { variables: { city: Oslo } }, edit: }\n---\n' +
        '<!-- section: a -->\n<<city>>\n<!-- section: a scope=edit -->\n<<text>>',
    });
    const ending = lang === 'python' ? 'py' : 'ts';
    const files = ['all', 'bare', 'needy', 'scoped'].map((name) => at(`${name}.system.md`));
    return Object.fromEntries(
      [EXAMPLE, ...files].map((file) => [
        path.basename(file).replace('system.md', ending),
        generated(file, lang)!,
      ]),
    );
  };
  const faultyLines = (output: string) => [...new Set(output.match(/\w+\.(?:py|ts)[:(]\d+/g))];

  test('passes the Python, and catches a missing value and a misspelt variable or scope', () => {
    const { at } = sandbox({
      'pyrightconfig.json': '{ "typeCheckingMode": "strict", "pythonVersion": "3.10" }',
      ...modules('python'),
      'fine.py': `import needy, scoped
needy.render(city=["Oslo", 1.5])
scoped.render(city="a")
scoped.render(scope="home")
scoped.render(scope="edit", text="a")
def any_scope(scope: scoped.Scope | None): return scoped.render(scope=scope, city="a", text="b")`,
      'lacks.py': `import needy, scoped
needy.render(note="a")
needy.render(city=None)
scoped.render()
scoped.render(scope="edit", city="a")`,
      'use.py':
        'from harbour import render\nrender(scope="auditor", port="a")\nrender(prot="a")\nrender(scope="audit")\n',
    });
    const { stdout } = spawnSync(binary('pyright'), { cwd: at('.'), encoding: 'utf8' });
    expect(faultyLines(stdout), stdout).toEqual([
      ...[2, 3, 4, 5].map((line) => `lacks.py:${line}`),
      'use.py:3',
      'use.py:4',
    ]);
  });

  test('passes the TypeScript, and catches the same', () => {
    const compilerOptions = {
      strict: true,
      noEmit: true,
      noUnusedLocals: true,
      noUncheckedIndexedAccess: true,
      erasableSyntaxOnly: true,
      target: 'es2020',
      lib: ['es2020'],
      types: [],
    };
    const { at } = sandbox({
      'tsconfig.json': JSON.stringify({ compilerOptions }),
      ...modules('typescript'),
      'fine.ts': `import * as needy from "./needy"; import * as scoped from "./scoped";
needy.render({ variables: { city: ["Oslo", 1.5] } });
scoped.render({ variables: { city: "a" } });
scoped.render({ scope: "home" });
scoped.render({ scope: "edit", variables: { text: "a" } });
export const any = (scope?: scoped.Scope) => scoped.render({ scope, variables: { city: "a", text: "b" } });`,
      'lacks.ts': `import * as needy from "./needy"; import * as scoped from "./scoped";
needy.render();
needy.render({ variables: { note: "a" } });
scoped.render({});
scoped.render({ scope: "edit", variables: { city: "a" } });`,
      'use.ts':
        'import { render } from "./harbour";\nrender({ scope: "auditor" });\nrender({ variables: { prot: "a" } });\nrender({ scope: "audit" });\n',
    });
    const { stdout } = spawnSync(binary('tsc'), { cwd: at('.'), encoding: 'utf8' });
    expect(faultyLines(stdout), stdout).toEqual([
      ...[2, 3, 4, 5].map((line) => `lacks.ts(${line}`),
      'use.ts(3',
      'use.ts(4',
    ]);
  });
});

describe('the example agent', () => {
  const NOTICES = 'Notices to mariners:\n- The east pier is closed.\n- Buoy 4 is unlit.';

  async function sent(provider: string) {
    let body: Record<string, unknown> = {};
    const server = http.createServer(async (request, response) => {
      body = (await json(request)) as typeof body;
      response.setHeader('content-type', 'application/json');
      response.end(
        JSON.stringify({
          content: [{ type: 'text', text: 'Aye.' }],
          choices: [{ message: { content: 'Aye.' } }],
          object: 'response',
          output: [{ type: 'message', content: [{ type: 'output_text', text: 'Aye.' }] }],
        }),
      );
    });
    await new Promise<void>((listening) => server.listen(0, '127.0.0.1', listening));
    onTestFinished(() => void server.close());
    const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
    const env = {
      OPENAI_BASE_URL: url,
      OPENAI_API_KEY: 'none',
      ANTHROPIC_BASE_URL: url,
      ANTHROPIC_API_KEY: 'none',
    };
    const args = ['examples/agent/node/agent.mjs', provider, 'small', 'Any news?', 'auditor'];
    expect((await promisify(execFile)(process.execPath, args, { env })).stdout).toBe('Aye.\n');
    return body;
  }

  test("in Node goes through Anthropic's SDK", async () => {
    expect(await sent('anthropic')).toMatchObject({
      model: 'small',
      system: expect.stringMatching(/^You audit the harbour log of Dover/),
      messages: [{ content: NOTICES }, { content: 'Any news?' }],
      tools: [{ name: 'read_file', strict: true, input_schema: { required: ['path'] } }],
    });
  });

  test("in Node goes through OpenAI's, with the request that the one in Python makes", async () => {
    const args = ['-B', 'examples/agent/python/agent.py', 'small', 'Any news?', 'auditor'];
    expect(await sent('openai')).toEqual(JSON.parse(`${execFileSync('python3', args)}`));
  });

  test("in Node goes through OpenAI's Responses", async () => {
    expect(await sent('openai-responses')).toMatchObject({
      model: 'small',
      instructions: expect.stringMatching(/^You audit the harbour log of Dover/),
      input: [{ content: NOTICES }, { role: 'user', content: 'Any news?' }],
      tools: [{ type: 'function', name: 'read_file', strict: true }],
    });
  });

  test('has a module that is up to date', () => {
    const args = [
      'generate',
      EXAMPLE,
      '--lang',
      'python',
      '--out',
      'examples/agent/python/harbour_prompt.py',
      '--check',
    ];
    expect(spawnSync(process.execPath, ['dist/cli.js', ...args]).status).toBe(0);
  });
});

test.each([
  ['python', 'prompt = render(scope="night", max_len="")'],
  ['typescript', 'prompt.render({ scope: "night", variables: { "max-len": "" } });'],
] as const)('Export gives the lines that load a prompt in %s', (language, line) => {
  const text =
    '---\nvariables: { max-len: null, tone: plain }\nscopes: { night: {} }\n---\n<<max-len>> <<tone>>';
  const { project } = memoryWorkspace({ 'a.system.md': text });
  const options = { file: at('a.system.md'), scope: 'night' };
  expect(usageOf(project.session(promptRenderer, { options }), language)).toContain(line);
});

test('problems come in the language that was set', () => {
  const render = () => library.parsePrompt('Hello, <<who>>.').render();
  onTestFinished(() => library.setLanguage('en'));
  expect(render).toThrow(/^\P{Script=Han}+$/u);
  library.setLanguage('zh-CN');
  expect(render).toThrow(/\p{Script=Han}/u);
});
