import fc from 'fast-check';
import { expect, test } from 'vitest';
import { agreesWithLibrary, agreesWithParser, markdownText, simpleYaml, TARGETS } from './targets';

test.each(Object.keys(TARGETS))(
  'no %s text throws or gives a range outside itself',
  async (target) => {
    await fc.assert(TARGETS[target]!, { seed: 1, numRuns: 150 });
  },
);

test("the short cut for simple YAML gives the library's tree, or none", () => {
  const read = fc.sample(simpleYaml, { seed: 1, numRuns: 5000 }).filter(agreesWithLibrary);
  expect(read.length).toBeGreaterThan(500);
});

test("the short cut for plain prose gives the parser's answer", () => {
  fc.assert(fc.property(markdownText, agreesWithParser), {
    seed: 1,
    numRuns: 2000,
    examples: [['    a\n \n    b\n']],
  });
});
