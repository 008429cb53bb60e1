import { expect, test } from 'vitest';
import { at } from '../support/workspace';
import { FILE, render, withHeader } from './support';

const parameters = { type: 'object' };

test('every shape is read, from JSON and YAML', () => {
  const { channel, system, assembly } = render(
    withHeader('tools: [a.json, b.yaml, {name: d}]', '<<tools.json>>'),
    {
      others: {
        'a.json': JSON.stringify([
          { name: 'a', description: 'A', input_schema: parameters },
          { type: 'function', function: { name: 'b', description: 'B', parameters } },
        ]),
        'b.yaml': 'tools:\n  - {name: c, description: C, inputSchema: {type: object}}',
      },
    },
  );
  const schemas = [
    ...['a', 'b', 'c'].map((name) => ({ name, description: name.toUpperCase(), parameters })),
    { name: 'd', description: '', parameters: { type: 'object', properties: {} } },
  ];
  expect(channel('tools')!.text).toBe(JSON.stringify(schemas));
  expect(system).toBe(JSON.stringify(schemas, null, 2));
  expect(assembly.configFiles).toEqual([FILE, 'a.json', 'b.yaml'].map(at));
});

test('listed tools come first, and each takes one line', () => {
  const yaml =
    'tools: [{name: a, description: "One\\n  two\\n"}, {name: b, description: B}]\ntoolOrder: [b]';
  expect(render(withHeader(yaml, '<<tools.markdown>>')).system).toBe('- `b`: B\n- `a`: One two');
});

test('an including file overrides a tool, and a file of tools joins once', () => {
  const { parts, errors } = render(
    withHeader('include: [b.md]\ntools: [t.json, {name: a, description: New}]'),
    { others: { 'b.md': withHeader('tools: [t.json, {name: a}]'), 't.json': '{"name": "t"}' } },
  );
  expect(errors).toEqual([]);
  expect(parts.map((part) => [part.name, part.status, part.overriddenBy?.label])).toEqual([
    ['a', 'overridden', 'a in agent.system.md'],
    ['a', 'loaded', undefined],
    ['t', 'loaded', undefined],
  ]);
});

test('a broken file of tools gets the one finding', () => {
  const { allFindings } = render(withHeader('tools: [t.json]\ntoolOrder: [b]'), {
    others: { 't.json': '[{"name": "a"}, {"nam' },
  });
  expect(allFindings().map(({ rule, at }) => [rule, at.path])).toEqual([
    ['prompt/invalid', at('t.json')],
  ]);
});

test('the variables that list the tools show none of what is done for an API', () => {
  const text = withHeader(
    'tools: [{name: a, strict: true}, {type: custom, name: b}]',
    '<<tools.json>>',
  );
  const parameters = { type: 'object', properties: {} };
  expect(JSON.parse(render(text).system!)).toEqual([
    { name: 'a', description: '', parameters, strict: true },
    { name: 'b', description: '', parameters },
  ]);
});
