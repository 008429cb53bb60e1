import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { drift, type Case } from '../expectation';
import { readProbe } from '../probe';
import type { Recorder } from '../recorder';
import { tally } from './tally';

export const CASES = fileURLToPath(new URL('../../../test/cases', import.meta.url));

/** Asks the real harness again for each case whose path holds `only`. */
export function replay(recorder: Recorder, only = ''): Promise<boolean> {
  const { driver, version } = recorder.installed;
  const cases = readdirSync(CASES, { recursive: true, encoding: 'utf8' })
    .filter((name) => name.endsWith('.json') && name.includes(only))
    .sort()
    .map((name): [string, Case] => [name, readProbe(join(CASES, name))])
    .filter(([, { harness }]) => harness === driver.id)
    // Those that do not name the package come from another release, or from a part of it.
    .filter(([, { recordedFrom }]) => recordedFrom.includes(`${driver.package} `));
  return tally(`${driver.id} ${version} and the cases`, cases, async (one) =>
    drift(one.expect, await recorder.outcome(one, await recorder.record(one, true))),
  );
}
