import fc from 'fast-check';
import { test } from 'vitest';
import { TARGETS } from './targets';

test.each(Object.keys(TARGETS))(
  'no %s text throws or gives a range outside itself',
  async (target) => {
    await fc.assert(TARGETS[target]!, { seed: 1, numRuns: 150 });
  },
);
