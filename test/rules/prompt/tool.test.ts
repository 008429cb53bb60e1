import { expect, test } from 'vitest';
import { checkPrompt } from '../inputs';

const withTool = (fields: string) => checkPrompt(`tools: [{${fields}}]`, 'Be brief.');
const withPort = (schema: string, rest = '') =>
  `name: tides, parameters: {type: object, properties: {port: ${schema}}${rest}}`;
const strictPort = (schema: string) =>
  `strict: true, ${withPort(schema, ', required: [port], additionalProperties: false')}`;

test.each([
  [withPort('{type: strng}'), 'strng', '"string"'],
  [withPort('{type: string}', ', required: [prot]'), 'prot', '"port"'],
])('in %s, %s becomes %s', (fields, typed, meant) => {
  const result = withTool(fields);
  expect(result.found).toEqual([`prompt/tool warning [prompt] «${typed}»`]);
  expect(result.fix('prompt/tool')).toMatchObject({
    text: expect.stringContaining(fields.replace(typed, meant)),
    left: [],
  });
});

test.each([
  ['name: tide.times', 'tide.times'],
  ['name: tides, parameters: {type: string}', 'string'],
  ['name: tides, parameters: {anyOf: [{type: object}]}', 'anyOf'],
  [withPort('{type: array}'), 'array'],
  [`strict: true, ${withPort('{type: string}', ', required: [port]')}`, 'object'],
  [`strict: true, ${withPort('{type: string}', ', additionalProperties: false')}`, 'port'],
  [strictPort('{type: [object, "null"]}'), '[object, "null"]'],
  [strictPort('{oneOf: [{type: string}]}'), 'oneOf'],
  ['name: tides, parameters: {properties: {"filter[port]": {type: string}}}', '"filter[port]"'],
  ['type: custom, name: run.sql', 'run.sql'],
])('a provider refuses %s', (fields, marked) => {
  expect(withTool(fields).found).toEqual([`prompt/tool warning [prompt] «${marked}»`]);
});

test.each([
  'name: tide_times-2',
  withPort('{type: array, items: {type: string}}', ', required: [port]'),
  withPort('{type: [string, "null"]}'),
  strictPort('{type: string}'),
  'name: now, strict: true',
  'type: custom, name: sql, format: {type: text}',
  withPort('{type: integer, minimum: 1}'),
])('%s is sound', (fields) => expect(withTool(fields).found).toEqual([]));

test('a keyword that only one provider refuses with `strict` is an info', () => {
  const result = withTool(strictPort('{type: integer, minimum: 1}'));
  expect(result.found).toEqual(['prompt/tool info [prompt] «minimum»']);
  expect(String(result.only('prompt/tool').message)).toContain('Anthropic');
});
