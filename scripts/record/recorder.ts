import { createHash } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Entry } from './driver';
import type { Installed } from './install';
import { observe, type Outcome } from './observe';
import { gitFiles, inWorkspace, writeJson, type Probe } from './probe';
import { runHarness, type Recording } from './run';

/** Runs one installed harness, and keeps each recording under the hash of its probe. */
export class Recorder {
  constructor(
    readonly installed: Installed,
    readonly cache: string,
    /** Whether to run the harness even where there is a recording. */
    private readonly fresh: boolean,
  ) {}

  async record(probe: Probe, fresh = this.fresh): Promise<Recording> {
    const { driver, version } = this.installed;
    const identity = JSON.stringify([probe.files, probe.cwd, probe.env, probe.args, probe.isTyped]);
    const hash = createHash('sha256').update(identity).digest('hex').slice(0, 24);
    const file = join(this.cache, 'recordings', `${driver.id}-${version}`, `${hash}.json`);
    if (!fresh && existsSync(file)) return JSON.parse(readFileSync(file, 'utf8'));
    const recording = await inWorkspace(probe, (on) => runHarness(this.installed, on));
    writeJson(file, recording);
    return recording;
  }

  async outcome(probe: Probe, recording: Recording): Promise<Outcome> {
    if ('refusal' in recording) return recording;
    const { driver } = this.installed;
    return observe(driver, probe, recording.request, await this.shippedSkills());
  }

  /** Whatever a harness lists in an empty repository is its own. */
  async shippedSkills(): Promise<Entry[]> {
    const { driver } = this.installed;
    const args = driver.shippedSkillArgs;
    if (!args) return [];
    const empty = { harness: driver.id, files: gitFiles('repo'), cwd: 'repo', args };
    const recording = await this.record(empty, false);
    if ('refusal' in recording)
      throw new Error(`${driver.id} does not start: ${recording.refusal}`);
    return driver.entries(driver.split(recording.request).skills ?? '');
  }
}
