import { readdirSync, readFileSync } from 'node:fs';
import { release } from 'node:os';
import { basename, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { LogFormat } from '../driver';
import { expectationOf } from '../expectation';
import { scrubRecords, type Keep } from '../logs/scrub';
import { mapFrames } from '../logs/zstd';
import type { ToolCall } from '../mock';
import type { Observation } from '../observe';
import { inWorkspace, ROOT, textFiles, writeCreating, writeJson, type Probe } from '../probe';
import type { Recorder } from '../recorder';
import { Refusal } from '../refusal';
import { runHarness, type Recording } from '../run';

const FIXTURES = fileURLToPath(new URL('../../../test/fixtures/logs', import.meta.url));
const NEUTRAL_ROOT = '/workspace';

interface Session {
  recording: Recording;
  call?: ToolCall;
  root: string;
  /** Of the log, from the root. */
  path: string;
  bytes: Buffer;
}

function runSession({ installed }: Recorder, log: LogFormat, probe: Probe): Promise<Session> {
  return inWorkspace(probe, async (workspace) => {
    const { root } = workspace;
    const skill = probe.load && { ...probe.load, file: probe.load.file?.replace(ROOT, root) };
    let call: ToolCall | undefined;
    const recording = await runHarness(installed, workspace, {
      script:
        skill &&
        ((request, turn) => (turn === 0 ? (call = log.loadSkill(skill, request)) : undefined)),
      finish: true,
    });
    if ('refusal' in recording) throw new Refusal(`The harness refused. ${recording.refusal}`);
    const written = readdirSync(root, { recursive: true, encoding: 'utf8' });
    const path = written.find((candidate) => log.file.test(candidate));
    if (!path) throw new Refusal('The harness wrote no log.');
    return { recording, call, root, path, bytes: readFileSync(join(root, path)) };
  });
}

function ownTexts(probe: Probe, seen: Observation, call?: ToolCall): string[] {
  return [
    ...textFiles(probe).map(([, text]) => text),
    seen.body ?? '',
    ...seen.pieces,
    ...seen.personas,
    ...seen.entries.flatMap(({ text, description = '' }) => [text, description]),
    // dsh also logs a description unescaped.
    ...textFiles(probe).map(([, text]) => /^description: (.*)/m.exec(text)?.[1] ?? ''),
    typeof call?.input === 'string' ? call.input : '',
  ];
}

/** Runs a whole turn. The log goes to the cache as it is, and to the fixtures scrubbed. */
export async function keepLog(recorder: Recorder, probe: Probe, name: string): Promise<void> {
  const { driver, version, node } = recorder.installed;
  if (!driver.log) throw new Refusal(`The recorder does not know the log of ${driver.id}.`);
  const { recording, call, root, path, bytes } = await runSession(recorder, driver.log, probe);
  const seen = await recorder.outcome(probe, recording);
  if ('refusal' in seen) throw new Refusal(seen.refusal);

  const slug = (folder: string): string => folder.slice(1).replace(/\W/g, '-');
  const neutral = (text: string): string =>
    text
      .replaceAll(ROOT, NEUTRAL_ROOT)
      .replaceAll(root, NEUTRAL_ROOT)
      .replaceAll(slug(root), slug(NEUTRAL_ROOT))
      .replaceAll(recorder.cache, '/harness')
      .replaceAll(release(), '0.0.0');
  const keep: Keep = {
    own: ownTexts(probe, seen, call).map(neutral),
    framing: driver.log.framing,
    shipped: driver.entries(seen.channels.skills ?? '').map((entry) => entry.name),
  };
  const clean = (text: string): string => scrubRecords(neutral(text), keep);

  const fileName = name + basename(path).replace(/^[^.]*/, '');
  const fixture = join(FIXTURES, driver.id, fileName);
  const original = join(recorder.cache, 'logs', driver.id, fileName);
  writeCreating(original, bytes);
  writeCreating(
    fixture,
    path.endsWith('.zstd') ? mapFrames(node, bytes, clean) : clean(`${bytes}`),
  );
  writeJson(join(FIXTURES, driver.id, `${name}.json`), {
    ...probe,
    recordedFrom: `${driver.package} ${version}`,
    log: { file: fileName, root: NEUTRAL_ROOT, path: neutral(path) },
    expect: expectationOf(driver, probe, seen),
  });
  console.log(`Kept ${fixture}\nThe original is ${original}`);
}
