import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { drift, type Case } from '../expectation';
import { readProbe } from '../probe';
import type { Recorder } from '../recorder';
import { tally } from './tally';

export const CASES = fileURLToPath(new URL('../../../test/cases', import.meta.url));

/** Asks the real harness again for each case whose file name holds `only`. */
export function replay(recorder: Recorder, only = ''): Promise<boolean> {
  const { driver, version } = recorder.installed;
  const names = readdirSync(join(CASES, driver.id)).filter(
    (name) => name.endsWith('.json') && name.includes(only),
  );
  const cases = names.map((name): [string, Case] => [
    `${driver.id}/${name}`,
    readProbe(join(CASES, driver.id, name)),
  ]);
  return tally(`${driver.id} ${version} and the cases`, cases, async (one) =>
    drift(one.expect, await recorder.outcome(one, await recorder.record(one, true))),
  );
}
