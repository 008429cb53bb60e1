import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { CHANNELS } from '../driver';
import { expectationOf, type Case, type Expectation } from '../expectation';
import { laterChecks, marksOf } from '../later';
import type { Request } from '../mock';
import type { Outcome } from '../observe';
import { inWorkspace, writeJson, type Probe } from '../probe';
import type { Recorder } from '../recorder';
import { Refusal } from '../refusal';
import { render } from '../render';
import { CASES } from './replay';

function show(outcome: Outcome, all: boolean): string {
  if ('refusal' in outcome) return `=== refused\n${outcome.refusal}`;
  const { channels, personas, entries, roles } = outcome;
  const sections = all
    ? CHANNELS.map((name) => [name, channels[name]])
    : [
        ...(personas.length > 0 ? [['personas', personas.join('\n\n')]] : []),
        ['instructions', channels.instructions],
        ['own skills', entries.map(({ text, path = '' }) => `${text.trim()} ${path}`).join('\n')],
      ];
  sections.push(['roles', roles.join('\n')]);
  return sections.map(([name, text]) => `=== ${name}\n${text || '(none)'}`).join('\n');
}

/** A probe with marks is held by those, and by the exact text around them. */
async function markedExpectation(probe: Probe, request: Request): Promise<Expectation> {
  const rendered = await inWorkspace(probe, async (workspace) => render(probe.harness, workspace));
  if ('crash' in rendered) throw new Refusal(rendered.crash);
  return { sent: laterChecks(probe, request, { ...rendered.channels }) };
}

function save(recorder: Recorder, probe: Probe, expect: Expectation, name: string): void {
  const { driver, version } = recorder.installed;
  const file = join(CASES, driver.id, `${name}.json`);
  if (existsSync(file)) throw new Refusal(`${file} exists. Delete it to record it again.`);
  const { harness, files, cwd, env, args, isTyped } = probe;
  const inner = driver.releaseIn ? `${driver.id} ${driver.releaseIn(version)} in ` : '';
  const recordedFrom = `${inner}${driver.package} ${version}`;
  writeJson(file, { harness, recordedFrom, files, cwd, env, args, isTyped, expect } satisfies Case);
  console.error(`Saved ${file}`);
  if (!expect.error && !expect.skills && !expect.sent) {
    console.error('It has no "skills" list: more than one file could be behind an entry.');
  }
}

export async function inspect(
  recorder: Recorder,
  probe: Probe,
  options: { raw?: boolean; all?: boolean; save?: string },
): Promise<void> {
  const recording = await recorder.record(probe);
  const outcome = await recorder.outcome(probe, recording);
  console.log(options.raw ? JSON.stringify(recording, null, 1) : show(outcome, !!options.all));
  if (options.save === undefined) return;
  const expect =
    marksOf(probe).length > 0 && 'request' in recording
      ? await markedExpectation(probe, recording.request)
      : expectationOf(recorder.installed.driver, probe, outcome);
  save(recorder, probe, expect, options.save);
}
