import { expect, test } from 'vitest';
import { checkPrompt } from '../inputs';

const LONG = 'Check the tide before you book a berth.\n'.repeat(120);

test.each([
  ['scopes: {a: , b: }', `<<date>> <<cwd>>\n${LONG}`, '<<date>>'],
  ['variables: {user: }', `For <<user>>.\n${LONG}`, '<<user>>'],
  ['tools: [{name: a, description: On <<date>>}]', LONG, '<<date>>'],
  ['description: a', `${LONG}<!-- section: first order=-1 -->\n<<date>>`, '<<date>>'],
])('with %s, the first changing value is marked once', (fields, body, marked) => {
  expect(checkPrompt(fields, body).found).toEqual([`prompt/cache info [prompt] «${marked}»`]);
});

test.each([
  ['at the end', 'description: a', `${LONG}<<date>>. Be brief.`],
  ['in a context', 'description: a', `<!-- context: c -->\n<<date>>\n<!-- section: s -->\n${LONG}`],
  [
    'in a prompt that is too short to be cached',
    'description: a',
    `<<date>>${LONG.slice(0, 3000)}`,
  ],
  ['with a default', 'variables: {date: today}', `<<date>> <<os>>\n${LONG}`],
  ['with few values', 'variables: {mode: {values: [a, b]}}', `<<mode>>\n${LONG}`],
])('a value %s is fine', (_, fields, body) => expect(checkPrompt(fields, body).found).toEqual([]));
