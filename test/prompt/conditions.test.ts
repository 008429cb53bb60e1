import { expect, test } from 'vitest';
import { render, section, withHeader } from './support';

const VALUES = ['a', 'b', 'a b', 'a|b', '|', ''];

test.each([
  ['v:a|b', ['a', 'b']],
  ['v:"a"|"b"', ['a', 'b']],
  ['v:"a b"|b|""', ['b', 'a b', '']],
  ['v:"a|b"', ['a|b']],
  ['v:"a|b"|a', ['a', 'a|b']],
  ['v:|', ['|']],
  ['v:', ['']],
])('%s holds for %j, in a marker and on a tool', (condition, expected) => {
  const text = withHeader(
    `variables: {v: }\ntools: [{name: t, when: '${condition}'}]`,
    section(`yes when=${condition}`, 'Yes') + section(`no unless=${condition}`, 'No'),
  );
  const outcomes = VALUES.map((v) => render(text, { variables: { v } }));
  expect(outcomes.map(({ system, channel }) => [system, !!channel('tools')])).toEqual(
    VALUES.map((v) => (expected.includes(v) ? ['Yes', true] : ['No', false])),
  );
});

test('each text that the variable cannot have is marked', () => {
  const text = withHeader('variables: {v: {values: [a, b]}}', section('s when=v:"a"|"c"|b', 'x'));
  const { check, parts } = render(text);
  expect(check()).toEqual(['prompt/invalid c']);
  expect(String(parts[0]!.reason)).toBe('Only when `v` is one of `a`, `c`, `b`.');
});
