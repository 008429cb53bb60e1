// The language server, from a keystroke to its answer.
import path from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import type { PreviewUpdate, Setup } from '../../server/src/protocol';
import { writeCreating } from '../record/probe';
import { Client } from './client';
import { monorepo } from './growth';
import { ms, percentile, times, type Bench, type Row } from './measure';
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
/** Long enough for the server to have asked every folder. */
const REST = 1500;
/** Until its first pause the server knows only the top of a project, which would flatter it. */
const BEFORE_TYPING = 5000;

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

/** The 95th percentile of each kind of keystroke. The kinds take turns within each gap. */
async function p95sOf(
  kinds: readonly ((index: number) => Promise<void>)[],
  count = KEYSTROKES,
  gap = BETWEEN_KEYS,
): Promise<number[]> {
  await pause(BEFORE_TYPING);
  const sessions = kinds.map((type) => ({ type, samples: [] as number[] }));
  for (let index = 0; index < count; index++) {
    for (const { type, samples } of sessions) {
      samples.push(await timed(() => type(index)));
      await pause(gap / sessions.length);
    }
  }
  return sessions.map(({ samples }) => percentile(samples, 0.95));
}

export async function keystrokes(bench: Bench): Promise<Row[]> {
  const clients = [];
  for (const count of [10, 10_000]) {
    const root = makeProject(bench.folder(`keys-${count}`), generatedSkills(count));
    clients.push(await editingSkill(bench, root));
  }
  const [few = NaN, many = NaN] = await p95sOf(
    clients.map((client) => (index) => typeInName(client, index)),
  );
  for (const client of clients) client.stop();
  return [
    {
      what: 'keystroke to diagnostics (p95), 10,000 skills against 10',
      measured: `${ms(many)} against ${ms(few)}, ${times(many, few)}`,
      target: 'under 20 ms; at most 2×',
      holds: Math.max(few, many) < 20 && many <= 2 * few,
    },
    ...(await keystrokesInMonorepo(bench)),
  ];
}

async function keystrokesInMonorepo(bench: Bench): Promise<Row[]> {
  const root = monorepo(bench.folder('keys-monorepo'), 500);
  const text = 'Run the tests of each package that you change.\n';
  writeCreating(path.join(root, 'AGENTS.md'), text);
  const client = await editingSkill(bench, root);
  const rows: Row[] = [];
  const measure = async (what: string, ...typing: Parameters<typeof p95sOf>): Promise<void> => {
    const [p95 = NaN] = await p95sOf(...typing);
    rows.push({ what, measured: ms(p95), target: 'under 20 ms', holds: p95 < 20 });
  };
  const typeIn = (file: string) => (index: number) =>
    client.type(file, 0, 0, 'ABCDEFG'.charAt(index % 7));

  await measure("the same among 500 packages, in a root skill's name", [
    (index) => typeInName(client, index),
  ]);
  await client.open('packages/p7/AGENTS.md', text);
  await measure("there, in a package's AGENTS.md", [typeIn('packages/p7/AGENTS.md')]);
  await client.open('AGENTS.md', text);
  await measure("there, in the root's AGENTS.md", [typeIn('AGENTS.md')]);
  await measure('the same, with keys 300 ms apart', [typeIn('AGENTS.md')], 100, 300);
  await measure('the same, for the first key after a rest', [typeIn('AGENTS.md')], 40, REST);
  client.stop();
  return rows;
}

export async function largeRepository(bench: Bench): Promise<Row[]> {
  const root = makeProject(bench.folder('large'), generatedSkills(10));
  addOtherFiles(root, 200_000);
  const samples = [];
  for (let round = 0; round < 5; round++) {
    samples.push(await timed(async () => (await editingSkill(bench, root)).stop()));
  }
  const median = percentile(samples, 0.5);
  const what = 'server start to first diagnostics, among 200,000 other files';
  return [{ what, measured: ms(median), target: 'within 1 s', holds: median < 1000 }];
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
