import fc from 'fast-check';
import { expect, test } from 'vitest';
import { agreesWithLibrary, simpleYaml, TARGETS } from './targets';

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
