import { expect, test } from 'vitest';
import { casesOf } from '../../../server/src/features/trigger';
import { at, memoryWorkspace, skill } from '../../support/workspace';
import { SKILLS, TIDES } from './support';

const FOLDER = '.agents/skills/tides';
const USUAL = [
  { query: 'a', should_trigger: true },
  { query: 'b', should_trigger: false },
];

function read(files: Record<string, unknown>, skills: object = SKILLS, path = TIDES) {
  const texts = Object.entries(files).map(([name, value]) => [
    name,
    typeof value === 'string' ? value : JSON.stringify(value),
  ]);
  const { project } = memoryWorkspace({ ...skills, ...Object.fromEntries(texts) });
  const { cases, faults } = casesOf(project, at(path));
  return [...cases.map(({ query, shouldTrigger }) => `${query} ${shouldTrigger}`), ...faults];
}

test.each<[string, unknown]>([
  ['a list', USUAL],
  ['a BOM and CRLF', `\ufeff${JSON.stringify(USUAL, null, 1).replaceAll('\n', '\r\n')}`],
  ['a wrapping object', { skill_name: 'tides', tags: ['sea'], evals: USUAL }],
  [
    'other keys',
    [
      { id: 1, prompt: 'a', shouldTrigger: 'yes' },
      { input: 'b', should_not_trigger: true },
    ],
  ],
  [
    'words',
    {
      queries: [
        { query: 'a', expected: 'trigger' },
        { query: 'b', expected: 'not' },
      ],
    },
  ],
  [
    'two lists',
    { should_trigger: ['a'], negative_patterns: ['c'], should_not_trigger: [{ text: 'b' }] },
  ],
  ['nested lists', { tests: { positive_cases: [{ prompt: 'a' }], near_neighbor: ['b'] } }],
  [
    'a skill or none',
    [
      { query: 'a', expected_skill: 'sea:tides' },
      { query: 'b', expected_skill: null },
    ],
  ],
  [
    'another skill',
    [
      { query: 'a', expected_skill: 'tides' },
      { query: 'b', expected_skill: 'maps' },
    ],
  ],
  [
    'both keys',
    ['tides', 'berths'].map((name, index) => ({
      query: 'ab'[index],
      should_trigger: true,
      expected_skill: name,
    })),
  ],
])('cases are read from %s', (_, value) => {
  expect(read({ [`${FOLDER}/evals/triggers.json`]: value })).toEqual(['a true', 'b false']);
});

test.each(['eval_queries.json', 'evals/eval_queries.json', 'evals/My-Trigger-Set.JSON'])(
  '%s holds cases',
  (name) => expect(read({ [`${FOLDER}/${name}`]: USUAL })).toHaveLength(2),
);

test.each<[string, unknown]>([
  ['evals/evals.json', USUAL],
  ['assets/triggers.json', USUAL],
  ['trigger_results.json', { results: USUAL }],
  ['triggers.json', { triggers: [{ event: 'push', query: 'is:open' }], words: ['tide'] }],
  ['trigger.json', '{ // Not JSON.'],
  ['eval_queries.json', []],
])('%s, with %j, holds none', (name, value) => {
  expect(read({ [`${FOLDER}/${name}`]: value })).toEqual([]);
});

test("the root's evals/ belongs to a project's only skill", () => {
  const files = { 'evals/triggers.json': USUAL };
  expect(read(files, { 'tides/SKILL.md': skill('tides') }, 'tides/SKILL.md')).toHaveLength(2);
  expect(read(files)).toEqual([]);
});

test('a broken case leaves the others', () => {
  const all = read({ [`${FOLDER}/eval_queries.json`]: [{ query: 'c' }, ...USUAL] });
  expect(all).toMatchObject(['a true', 'b false', { at: { start: 10, end: 13 } }]);
});
