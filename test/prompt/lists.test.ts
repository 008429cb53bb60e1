import { expect, test } from 'vitest';
import { render, section, withHeader } from './support';

const ports = ['Leith', 'Dover'];

test.each([
  ['<<ports>>', '- Leith\n- Dover'],
  ['Ports:\r\n  <<ports>>\r\nEnd', 'Ports:\n  - Leith\n  - Dover\nEnd'],
  ['a\n\t<<ports>>', 'a\n\t- Leith\n\t- Dover'],
])('%j gets a line for each item', (body, text) => {
  expect(render(withHeader('variables: {ports: }', body), { variables: { ports } }).system).toBe(
    text,
  );
});

test('the further lines of an item stay under its dash', () => {
  const variables = { v: ['a\nb', '<<v>>'] };
  expect(render('x\n <<v>>', { variables }).system).toBe('x\n - a\n   b\n - <<v>>');
});

test.each(['[Leith, 1.10]', '{default: [Leith, 1.10]}'])('%s is a default', (yaml) => {
  const { system, check } = render(withHeader(`variables: {ports: ${yaml}}`, '<<ports>>'));
  expect([system, check()]).toEqual(['- Leith\n- 1.10', []]);
});

test('an empty list is false, and any other true', () => {
  const text = withHeader(
    'variables: {v: []}',
    section('a when=v', 'Some') + section('b unless=v', 'None'),
  );
  expect(render(text).system).toBe('None');
  expect(render(text, { variables: { v: ['0'] } }).system).toBe('Some');
});

test('each item is held to `values`, and compared in a condition', () => {
  const text = withHeader('variables: {v: {values: [a, b]}}', section('a when=v:b', 'Has b'));
  expect(render(text, { variables: { v: ['a', 'b'] } }).system).toBe('Has b');
  expect(render(text, { variables: { v: ['a', 'c'] } }).errors).toEqual([
    expect.stringContaining('`c`'),
  ]);
});

test("a list fills a tool's description", () => {
  const text = withHeader(
    'variables: {ports: }\ntools: [{name: a, description: "In:\\n <<ports>>"}]',
  );
  const [tool] = JSON.parse(render(text, { variables: { ports } }).channel('tools')!.text);
  expect(tool.description).toBe('In:\n - Leith\n - Dover');
});
