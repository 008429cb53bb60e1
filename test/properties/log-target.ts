// Input for the log readers: a recorded log with values of the wrong type, or with damaged bytes.
import fc from 'fast-check';
import { decompress } from 'fzstd';
import fs from 'node:fs';
import path from 'node:path';
import { inWorkspace, readProbe, type Probe } from '../../scripts/record/probe';
import { projectOf } from '../../server/src/engine/project/project';
import { Workspace } from '../../server/src/engine/project/workspace';
import { ProofError } from '../../server/src/features/shared/proof-error';
import { logAt, LogLibrary, verify } from '../../server/src/features/verify';
import { Files } from '../../server/src/files/files';
import { nodeDisk } from '../../server/src/host/node-disk';

const FIXTURES = path.resolve('test/fixtures/logs');
const LOGS = ['dsh/web-preset-loaded.jsonl.zstd', 'codex/loaded.jsonl', 'claude-code/loaded.jsonl'];

type Holder = Record<string, unknown>;

function slotsOf(value: unknown): [Holder, string][] {
  if (typeof value !== 'object' || value === null) return [];
  return Object.entries(value).flatMap(([key, inner]) => [
    [value as Holder, key],
    ...slotsOf(inner),
  ]);
}

function damaged(name: string, inBytes: boolean, changes: [number, unknown][]) {
  const bytes = fs.readFileSync(path.join(FIXTURES, name));
  if (inBytes) {
    for (const [place] of changes) bytes[place % bytes.length] = place >> 8;
    return bytes;
  }
  const text = Buffer.from(name.endsWith('.zstd') ? decompress(bytes) : bytes).toString();
  const records = JSON.parse(`[${text.trim().replaceAll('\n', ',')}]`) as unknown[];
  const slots = slotsOf(records);
  for (const [place, value] of changes) {
    const [holder, key] = slots[place % slots.length]!;
    holder[key] = value;
  }
  return records.map((record) => `${JSON.stringify(record)}\n`).join('');
}

const change = fc.tuple(fc.noBias(fc.nat()), fc.jsonValue({ maxDepth: 2 }));

/** The outcome is a report or a clear message, never a crash. */
export const logProperty = fc.asyncProperty(
  fc.tuple(
    fc.constantFrom(...LOGS),
    fc.boolean(),
    fc.array(change, { maxLength: 40, size: 'max' }),
  ),
  ([name, inBytes, changes]) =>
    inWorkspace(
      readProbe<Probe>(path.join(FIXTURES, name.replace(/\..*/, '.json'))),
      async ({ home, cwd }) => {
        const file = path.join(home, 'run.log');
        fs.writeFileSync(file, damaged(name, inBytes, inBytes ? changes.slice(0, 2) : changes));
        const machine = { home, env: {}, platform: process.platform, date: '2026-01-02' };
        const workspace = new Workspace(new Files(nodeDisk), { machine, folders: [] });
        try {
          verify(workspace, await logAt(new LogLibrary(), projectOf(workspace, cwd), file), cwd);
        } catch (error) {
          if (!(error instanceof ProofError)) throw error;
        }
      },
    ),
);
