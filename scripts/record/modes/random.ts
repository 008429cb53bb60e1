import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { compare } from '../compare';
import { laterDifferences, marksOf } from '../later';
import { inWorkspace, writeJson, type Probe } from '../probe';
import { randomProbe } from '../random/workspace';
import type { Recorder } from '../recorder';
import { render } from '../render';
import { eventsOf, installsOf } from '../steps';
import { tally } from './tally';

export async function compareWithRender(recorder: Recorder, probe: Probe): Promise<string[]> {
  const { driver, version } = recorder.installed;
  // Each side gets its own copy of the workspace, as a harness writes into the one that it runs in.
  const rendered = await inWorkspace(probe, async (workspace) =>
    render(driver.id, workspace, driver.releaseIn?.(version) ?? version),
  );
  const recording = await recorder.record(probe);
  if ('crash' in rendered) return [rendered.crash];
  // A harness that is asked for a skill which it dropped goes on without it.
  const starts = rendered.errors.every((error) => String(error).includes('There is no '));
  if (marksOf(probe).length > 0 && 'request' in recording && starts) {
    const later = laterDifferences(probe, recording.request, { ...rendered.channels });
    // The request after a step holds more than the channels of the first.
    if (installsOf(probe).length === 0 || eventsOf(probe).length > 0) return later;
    return [
      ...later,
      ...compare(driver, probe, await recorder.outcome(probe, recording), rendered),
    ];
  }
  return compare(driver, probe, await recorder.outcome(probe, recording), rendered);
}

/** Workspace `n` depends on its seed alone, so `--random 1 --seed n` repeats it. */
export function compareRandom(
  recorder: Recorder,
  count: number,
  first: number,
  probeOf = randomProbe,
): Promise<boolean> {
  const { driver, version } = recorder.installed;
  const seeds = Array.from({ length: count }, (_, index): [string, number] => [
    `${driver.id} seed ${first + index}`,
    first + index,
  ]);
  return tally(`${driver.id} ${version} and render`, seeds, async (seed) => {
    const probe = probeOf(driver.id, seed, version);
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
