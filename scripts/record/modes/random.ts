import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { compare } from '../compare';
import { inWorkspace, writeJson, type Probe } from '../probe';
import { randomProbe } from '../random/workspace';
import type { Recorder } from '../recorder';
import { render } from '../render';
import { tally } from './tally';

export async function compareWithRender(recorder: Recorder, probe: Probe): Promise<string[]> {
  const { driver } = recorder.installed;
  // Each side gets its own copy of the workspace, as a harness writes into the one that it runs in.
  const rendered = await inWorkspace(probe, async (workspace) =>
    render(driver.id, workspace, recorder.installed.version),
  );
  const real = await recorder.outcome(probe, await recorder.record(probe));
  return 'crash' in rendered ? [rendered.crash] : compare(driver, probe, real, rendered);
}

/** Workspace `n` depends on its seed alone, so `--random 1 --seed n` repeats it. */
export function compareRandom(recorder: Recorder, count: number, first: number): Promise<boolean> {
  const { driver, version } = recorder.installed;
  const seeds = Array.from({ length: count }, (_, index): [string, number] => [
    `${driver.id} seed ${first + index}`,
    first + index,
  ]);
  return tally(`${driver.id} ${version} and render`, seeds, async (seed) => {
    const probe = randomProbe(driver.id, seed);
    const differences = await compareWithRender(recorder, probe);
    const file = join(recorder.cache, 'disagreements', `${driver.id}-${seed}.json`);
    if (differences.length === 0) {
      rmSync(file, { force: true });
      return [];
    }
    writeJson(file, probe);
    return [...differences, `probe: ${file}`];
  });
}
