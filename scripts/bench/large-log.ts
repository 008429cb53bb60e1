// A long session for `verify`: a recorded log, with its last turn repeated until it has the size.
import { decompress } from 'fzstd';
import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { readProbe, writeCreating, type Probe } from '../record/probe';

const FIXTURES = fileURLToPath(new URL('../../test/fixtures/logs', import.meta.url));
const FRAME_MAGIC = Buffer.from([0x28, 0xb5, 0x2f, 0xfd]);
const TURNS_PER_WRITE = 100;

const SOURCES = {
  plain: { log: 'codex/loaded.jsonl', turnFrom: '"type":"custom_tool_call"' },
  zstd: { log: 'dsh/web-preset-loaded.jsonl.zstd', turnFrom: '"type":"assistant/chunk"' },
};

export interface LargeLog {
  /** The command's arguments, and the `HOME` to run it with. It must exit with 0. */
  readonly args: readonly string[];
  readonly home: string;
}

/** Writes the log and its workspace into `folder`. `bytes` counts the log as it is once unpacked. */
export function writeLargeLog(folder: string, kind: keyof typeof SOURCES, bytes: number): LargeLog {
  const { log, turnFrom } = SOURCES[kind];
  const probe = readProbe<Probe>(path.join(FIXTURES, log.replace(/\..*/, '.json')));
  for (const [name, text] of Object.entries(probe.files)) {
    if (typeof text === 'string') writeCreating(path.join(folder, name), text);
  }
  const recorded = fs.readFileSync(path.join(FIXTURES, log));
  const unpack = (packed: Buffer): Buffer =>
    Buffer.from(kind === 'zstd' ? decompress(packed) : packed);
  const pieces = piecesOf(recorded, kind);
  const first = pieces.findIndex((piece) => unpack(piece).includes(turnFrom));
  const turns = Buffer.concat(Array<Buffer[]>(TURNS_PER_WRITE).fill(pieces.slice(first)).flat());
  const step = unpack(turns).length;
  const target = path.join(folder, path.basename(log));
  fs.writeFileSync(target, recorded);
  for (let size = unpack(recorded).length; size < bytes; size += step)
    fs.appendFileSync(target, turns);
  const cwd = path.join(folder, probe.cwd ?? '.');
  return { args: ['verify', target, '--cwd', cwd], home: path.join(folder, 'home') };
}

/** Its lines, or its frames. */
function piecesOf(log: Buffer, kind: keyof typeof SOURCES): Buffer[] {
  const pieces: Buffer[] = [];
  for (let start = 0; start < log.length;) {
    const next =
      kind === 'zstd' ? log.indexOf(FRAME_MAGIC, start + 1) : log.indexOf('\n', start) + 1;
    const end = next > 0 ? next : log.length;
    pieces.push(log.subarray(start, end));
    start = end;
  }
  return pieces;
}
