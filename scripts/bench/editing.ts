// The language server, from a keystroke to its answer.
import path from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import type { PreviewUpdate, Setup } from '../../server/src/protocol';
import { writeCreating } from '../record/probe';
import { Client } from './client';
import { ms, percentile, type Bench, type Row } from './measure';
import {
  addOtherFiles,
  generatedSkills,
  LONG_INSTRUCTIONS,
  makeProject,
  skillText,
} from './workspaces';

const SKILL = '.agents/skills/port-1/SKILL.md';
const KEYSTROKES = 300;
/** A fast typist's gap, in which the server is free to do what it has put off. */
const BETWEEN_KEYS = 30;
const OTHER = '.agents/skills/port-2/SKILL.md';
/** Long enough for the server to have finished what it put off. */
const REST = 2000;

async function editingSkill(bench: Bench, root: string): Promise<Client> {
  const client = new Client(bench, root);
  await client.start();
  await client.open(SKILL, skillText('port-1'));
  return client;
}

/** Makes the name bad and good in turn, so that each keystroke changes the diagnostics. */
function typeInName(client: Client, index: number): Promise<void> {
  return client.type(SKILL, 1, 6, index % 2 === 0 ? 'ABCDEFG'.charAt(index % 7) : 'p');
}

async function timed(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

async function keystrokesAmong(bench: Bench, count: number, most: number): Promise<Row[]> {
  const client = await editingSkill(
    bench,
    makeProject(bench.folder(`keys-${count}`), generatedSkills(count)),
  );
  await client.open(OTHER, skillText('port-2'));
  await pause(REST);
  const samples = [];
  for (let index = 0; index < KEYSTROKES; index++) {
    samples.push(await timed(() => typeInName(client, index)));
    await pause(BETWEEN_KEYS);
  }
  // The name turns into the other skill's and back, which changes that one's findings.
  const followed = [];
  for (const digit of '212121') {
    await pause(REST);
    followed.push(
      await timed(() => Promise.all([client.changed(OTHER), client.type(SKILL, 1, 11, digit)])),
    );
  }
  client.stop();
  const [p95, slowest] = [percentile(samples, 0.95), Math.max(...followed)];
  return [
    {
      what: `keystroke to the open file's findings (p95), among ${count.toLocaleString('en')} skills`,
      measured: ms(p95),
      target: `within ${most} ms`,
      holds: p95 <= most,
    },
    {
      what: "there, to another file's findings (slowest)",
      measured: ms(slowest),
      target: 'within 1 s',
      holds: slowest <= 1000,
    },
  ];
}

export async function keystrokes(bench: Bench): Promise<Row[]> {
  return [
    ...(await keystrokesAmong(bench, 1000, 50)),
    ...(await keystrokesAmong(bench, 10_000, 250)),
  ];
}

export async function largeRepository(bench: Bench): Promise<Row[]> {
  const root = makeProject(bench.folder('large'), generatedSkills(10));
  addOtherFiles(root, 200_000);
  const samples = [];
  for (let round = 0; round < 3; round++) {
    samples.push(await timed(async () => (await editingSkill(bench, root)).stop()));
  }
  const median = percentile(samples, 0.5);
  const what = 'server start to first diagnostics, among 200,000 other files';
  return [{ what, measured: ms(median), target: 'within 5 s', holds: median < 5000 }];
}

export async function longSession(bench: Bench): Promise<Row[]> {
  const client = await editingSkill(bench, makeProject(bench.folder('long'), generatedSkills(100)));
  const heapAfter = async (edits: number): Promise<number> => {
    for (let index = 0; index < edits; index++) await typeInName(client, index);
    return client.heapMegabytes();
  };
  const [before, after] = [await heapAfter(5000), await heapAfter(10_000)];
  client.stop();
  return [
    {
      what: 'heap before and after 10,000 edits, once warm',
      measured: `${before.toFixed(1)} MB, then ${after.toFixed(1)} MB`,
      target: 'no growth (within 0.5 MB)',
      holds: after - before < 0.5,
    },
  ];
}

export async function panelUpdate(bench: Bench): Promise<Row[]> {
  const root = makeProject(bench.folder('panel'), generatedSkills(1000));
  writeCreating(path.join(root, 'AGENTS.md'), LONG_INSTRUCTIONS);
  const client = new Client(bench, root);
  await client.start();
  await client.open('AGENTS.md', LONG_INSTRUCTIONS);
  const setup: Setup = {
    path: path.join(root, 'AGENTS.md'),
    harness: 'dsh',
    cwd: root,
    options: {},
  };
  let since: string | undefined;
  const samples = [];
  for (let index = 0; index <= KEYSTROKES; index++) {
    const time = await timed(async () => {
      void client.type('AGENTS.md', 5, 0, 'abcdefg'.charAt(index % 7));
      const params = { setup, bodies: [], since };
      since = (await client.connection.sendRequest<PreviewUpdate>('preamble/preview', params))
        .revision;
    });
    if (index > 0) samples.push(time);
    await pause(BETWEEN_KEYS);
  }
  client.stop();
  const p95 = percentile(samples, 0.95);
  const what = "keystroke to the panel's data (p95), 64 KiB AGENTS.md and 1,000 skills";
  return [{ what, measured: ms(p95), target: 'within 100 ms', holds: p95 < 100 }];
}
