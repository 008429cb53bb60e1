import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { DRIVERS } from '../../scripts/record/drivers';

test('the scheduled workflow replays every harness that has a driver', () => {
  const { jobs } = parse(readFileSync('.github/workflows/drift.yml', 'utf8'));
  expect(jobs.replay.strategy.matrix.harness).toEqual(DRIVERS.map(({ id }) => id));
});
