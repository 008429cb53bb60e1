import fs from 'node:fs';
import Ajv from 'ajv';
import { expect, test } from 'vitest';
import { skill } from '../../support/workspace';
import { check, TIDES } from '../check';

const FOLDER = '.agents/skills/tides';
const found = (text: string, name = `${FOLDER}/evals/triggers.json`) =>
  check({ [TIDES]: skill('tides'), [name]: text }).found;

test.each([
  ['[{"query": "a", "should_trigger": true},]', ']'],
  ['[{"query": "a", "should_trigger": "often"}]', '"often"'],
  ['[{"query": " ", "should_trigger": true}]', '" "'],
  ['[{"qeury": "a", "should_trigger": true}]', '{"qeury": "a", "should_trigger": true}'],
  ['[{"query": "a", "should_trigger": true}, {"query": "b", "should_triger": true}]', '"b"'],
  ['{"query": "a", "should_trigger": true}', '{'],
])('it marks the fault in %s', (text, marked) => {
  expect(found(text)).toEqual([`skill/cases warning [] «${marked}»`]);
});

test('it is silent on sound cases, on other JSON, and outside a skill', () => {
  expect(found('{"evals": [{"prompt": "a", "should_trigger": false}]}')).toEqual([]);
  expect(found('{"on": ["push"], // A comment.\n}')).toEqual([]);
  expect(found('[{"should_trigger"', 'src/eval_queries.json')).toEqual([]);
});

test('the schema takes every shape, and its snippets are cases', () => {
  const schema = JSON.parse(fs.readFileSync('schemas/trigger-cases.schema.json', 'utf8'));
  const isValid = new Ajv({ strict: false }).compile(schema);
  const { cases, case: one } = schema.definitions;
  const snippets = [cases.defaultSnippets[0].body, [one.defaultSnippets[0].body]];
  for (const value of [...snippets, { should_trigger: ['a'], skill: 'tides' }]) {
    expect([isValid(value), found(JSON.stringify(value))]).toEqual([true, []]);
  }
  expect(isValid({ evals: [{ query: 1 }] })).toBe(false);
});
