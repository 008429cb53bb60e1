import { expect, test } from 'vitest';
import { check } from '../check';

function template(text: string) {
  const { all, findings, textAt } = check({
    'preamble.yaml': 'templates: [reply.txt]',
    'reply.txt': text,
  });
  return { findings, marked: all.map(({ rule, at }) => `${rule} ${textAt(at)}`) };
}

test.each([
  ['customer', 'custmer'],
  ['customer', 'cusotmer'],
  ['customer', 'custmr'],
  ['customer', 'Customer'],
  ['user_name', 'userName'],
  ['USER_NAME', 'USER_NMAE'],
  ['客户的名称', '客户名称'],
])('beside %s, a lone %s is a near miss', (name, slip) => {
  const { findings, marked } = template(`<<${slip}>> <<${name}>> <<${name}>>`);
  expect(marked).toEqual([`template/near-miss ${slip}`]);
  expect(findings('reply.txt')[0]?.fixes[0]?.edits).toMatchObject([{ start: 2, text: name }]);
});

test('of two lone names, either may be the slip', () => {
  expect(template('<<customer>> <<custmer>>').marked).toEqual([
    'template/near-miss customer',
    'template/near-miss custmer',
  ]);
});

test.each([
  '<<item1>> <<item1>> <<item2>> <<item>>',
  '<<option_a>> <<option_a>> <<option_b>>',
  '<<min_size>> <<min_size>> <<max_size>>',
  '<<name>> <<name>> <<game>>',
  '<<content>> <<context>> <<question>> <<questions>>',
  '<<custmer>> <<custmer>> <<customer>> <<customer>>',
])('%s are all meant', (text) => expect(template(text).marked).toEqual([]));
