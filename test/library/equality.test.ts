import fc from 'fast-check';
import fs from 'node:fs';
import { expect, test } from 'vitest';
import { sandbox } from '../support/sandbox';
import {
  byCommand,
  byLibrary,
  byPython,
  byTypeScript,
  generated,
  type Call,
  type Outcome,
} from './ways';

const NAMES = ['role', 'max-len', 'class', '名字', 'mode'];
const SCOPES = ['reader', 'deep', 'other'];
const maybe = <T>(arbitrary: fc.Arbitrary<T>, freq = 2) =>
  fc.option(arbitrary, { nil: undefined, freq });
const rarely = <T>(arbitrary: fc.Arbitrary<T>) =>
  fc.oneof({ arbitrary: fc.constant(undefined), weight: 4 }, { arbitrary, weight: 1 });
const name = fc.constantFrom(...NAMES);
const value = fc.constantFrom(
  '',
  '0',
  'FALSE',
  'a',
  'b',
  'a|b',
  '<<role>>',
  '\n<!-- section: x -->\n',
  '"""\\',
  '${x}`*/',
  '潮🌊\u2028',
  '\ufeff',
  '\x1c',
);
const scalar = fc.oneof(value, value, fc.constantFrom(0, 2.5, 1e-7, 1e21, true, false));
const list = fc.array(fc.oneof(scalar, fc.constantFrom('a', 'b', 'two\n\nlines\r\n')), {
  maxLength: 3,
});
const text = fc
  .array(
    fc.oneof(
      fc.constantFrom(
        'Be brief.',
        '\n',
        '\r\n',
        '\n \t',
        '\n  <<role>>',
        ' ',
        '"""',
        "'\\n",
        '${process.exit()}',
        '*/',
        '\u202e',
        '潮',
        '`<<unknown>>`',
        '\\<<role>>',
      ),
      name.map((each) => `<<${each}>>`),
      fc.constantFrom(
        '`<<own>>`',
        '<<scope>>',
        '<<os>>',
        '<<cwd>>',
        '<<tools.json>>',
        '<<tools.markdown>>',
        '<<tools.xml>>',
      ),
    ),
    { maxLength: 5 },
  )
  .map((pieces) => pieces.join(''));
const condition = fc
  .tuple(name, fc.constantFrom('', '', ':a', ':b|0', ':"a"|""', ':"a|b"'))
  .map((pieces) => pieces.join(''));
const marker = fc.record({
  order: maybe(fc.integer({ min: -2, max: 2 })),
  scope: maybe(fc.constantFrom(...SCOPES)),
  when: rarely(condition),
  unless: rarely(condition),
});
const block = fc
  .tuple(
    fc.constantFrom('section', 'section', 'context'),
    fc.constantFrom(...'abcd'),
    marker,
    fc.nat(11),
    text,
  )
  .map(([kind, title, attributes, die, body]) => {
    const pairs = Object.entries(attributes).flatMap(([key, each]) =>
      each === undefined ? [] : ` ${key}=${each}`,
    );
    const complete = die === 1 && kind === 'section' ? ' complete' : '';
    return {
      key: `${kind} ${title} ${attributes.scope} ${attributes.when}`,
      text: `<!-- ${kind}: ${title}${pairs.join('')}${complete} -->\n${body}\n`,
    };
  });
const blocks = fc
  .uniqueArray(block, { selector: ({ key }) => key, maxLength: 6 })
  .map((all) => all.map((each) => each.text).join(''));
const toolName = fc.constantFrom('read', 'write', 'Zed', '_a');
const tool = fc.oneof(
  fc.record({
    name: toolName,
    description: text,
    parameters: maybe(
      fc.record({
        type: fc.constant('object'),
        description: text,
        minimum: fc.constantFrom(1e-7, 0.00001, 2.5, 100, 1e21),
        required: fc.constant([]),
      }),
    ),
    strict: rarely(fc.boolean()),
    when: rarely(condition),
  }),
  fc.record({ type: fc.constant('custom'), name: toolName, description: text }),
  fc.constant({ type: 'web_search_20250305', name: 'web_search', max_uses: 3 }),
);
const tools = fc.uniqueArray(tool, { selector: (each) => each.name, maxLength: 3 });
const defaults = fc.dictionary(
  name,
  maybe(fc.oneof(value, value, fc.array(value, { maxLength: 2 })), 8).map((each) => each ?? null),
  { maxKeys: 2 },
);
const scope = fc.record({
  variables: defaults,
  tools: maybe(tools),
  withoutTools: rarely(fc.array(toolName, { maxLength: 2 })),
});

const promptFiles = fc
  .record({
    defaults,
    scopes: fc.tuple(scope, scope, scope),
    tools,
    shared: tools,
    own: blocks,
    included: blocks,
    lead: text,
    header: maybe(value),
    isOrdered: fc.boolean(),
  })
  .map(({ scopes: [reader, deep, other], ...each }) => {
    const header = {
      include: 'part.md',
      variables: {
        ...Object.fromEntries(NAMES.map((key) => [key, 'a'])),
        ...each.defaults,
        mode: { default: 'a', values: ['a', 'b', ''] },
      },
      scopes: {
        reader,
        deep: { ...deep, extends: 'reader' },
        other: { ...other, variables: { own: 'mine' } },
      },
      tools: each.tools,
      toolOrder: each.isOrdered
        ? ['<unlisted-tools>', ...each.tools.slice(0, 1).map((first) => first.name)]
        : undefined,
      contextHeader: each.header,
    };
    return {
      'agent.system.md': `---\n${JSON.stringify(header)}\n---\n${each.lead}\n${each.own}`,
      'part.md': `---\n${JSON.stringify({ tools: each.shared })}\n---\n${each.included}`,
    };
  });
const GIVEN_TOOLS = [
  { name: 'write', description: 'Mine, <<role>>.', parameters: { type: 'object' } },
];
const call: fc.Arbitrary<Call> = fc.record({
  scope: maybe(fc.constantFrom(...SCOPES), 4),
  variables: fc.dictionary(fc.constantFrom(...NAMES, 'own'), fc.oneof(scalar, list), {
    maxKeys: 2,
  }),
  tools: rarely(fc.constant(GIVEN_TOOLS)),
});

/** Holds the four equal, and gives the command's outcomes. */
async function compare(jobs: { files: Record<string, string>; file: string; calls: Call[] }[]) {
  const { at, write } = sandbox({ 'given.json': JSON.stringify(GIVEN_TOOLS) });
  const python: { code: string; calls: Call[]; expected: Outcome[] }[] = [];
  const outcomes: Outcome[][] = [];
  for (const [index, { files, calls, ...job }] of jobs.entries()) {
    for (const [name, content] of Object.entries(files)) write(`${index}/${name}`, content);
    const file = at(`${index}/${job.file}`);
    const expected = calls.map((each) => byCommand(file, each, at('given.json')));
    const input = JSON.stringify({ files, calls });
    outcomes.push(expected);
    expect(await byLibrary(file, calls), input).toEqual(expected);
    const [typescript, code] = [generated(file, 'typescript'), generated(file, 'python')];
    expect(typescript === undefined).toBe(code === undefined);
    if (!typescript || !code) continue;
    expect(byTypeScript(typescript, calls), input).toEqual(expected);
    python.push({ code, calls, expected });
  }
  byPython(python).forEach((actual, index) =>
    expect(actual, python[index]!.code).toEqual(python[index]!.expected),
  );
  return { outcomes, modules: python.length };
}

test('the command, the library and both modules agree on random prompts', async () => {
  const samples = fc.sample(fc.tuple(promptFiles, fc.array(call, { minLength: 4, maxLength: 4 })), {
    seed: 17,
    numRuns: 60,
  });
  const { outcomes, modules } = await compare(
    samples.map(([files, calls]) => ({ files, calls, file: 'agent.system.md' })),
  );
  expect(modules).toBeGreaterThan(30);
  expect(outcomes.flat().filter((each) => each !== 'error').length).toBeGreaterThan(120);
  expect(outcomes.flat()).toContain('error');
  expect(JSON.stringify(outcomes)).toMatch(/\\n {2}- .*\\n {2}- /);
});

test('and on the recorded cases', async () => {
  const cases = fs
    .readdirSync('test/cases/prompt')
    .map((each) => JSON.parse(fs.readFileSync(`test/cases/prompt/${each}`, 'utf8')));
  const jobs = cases.map(({ files, args }: { files: Record<string, string>; args: string[] }) => {
    const after = (flag: string) => args.filter((_, index) => args[index - 1] === flag);
    const variables = Object.fromEntries(after('--var').map((pair) => pair.split('=')));
    return { files, file: args[0]!, calls: [{ scope: after('--scope')[0], variables }] };
  });
  const { outcomes, modules } = await compare(jobs);
  expect(outcomes.map(([each]) => each === 'error')).toEqual(
    cases.map((each) => !!each.expect.error),
  );
  expect(modules).toBeGreaterThanOrEqual(cases.filter((each) => !each.expect.error).length);
});
