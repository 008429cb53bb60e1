import { expect, test } from 'vitest';
import { checkPrompt } from '../inputs';

const withTool = (fields: string) => checkPrompt(`tools: [{${fields}}]`, 'Be brief.');
const withPort = (schema: string, rest = '') =>
  `name: tides, parameters: {type: object, properties: {port: ${schema}}${rest}}`;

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
  [`strict: true, ${withPort('{type: string}')}`, 'object'],
])('a provider refuses %s', (fields, marked) => {
  expect(withTool(fields).found).toEqual([`prompt/tool warning [prompt] «${marked}»`]);
});

test.each([
  'name: tide_times-2',
  withPort('{type: array, items: {type: string}}', ', required: [port]'),
  withPort('{type: [string, "null"]}'),
  `strict: true, ${withPort('{type: string}', ', required: [port], additionalProperties: false')}`,
])('%s is sound', (fields) => expect(withTool(fields).found).toEqual([]));
