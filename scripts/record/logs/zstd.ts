import { execFileSync } from 'node:child_process';

// Node 20 has no zstd, so these run in the newer Node that dsh needs anyway.
const PRELUDE = `const zlib = require('node:zlib'); let input = require('node:fs').readFileSync(0);`;
const UNPACK = `const frames = [];
while (input.length > 0) {
  const { buffer, engine } = zlib.zstdDecompressSync(input, { info: true });
  frames.push(buffer.toString());
  input = input.subarray(engine.bytesWritten);
}
process.stdout.write(JSON.stringify(frames));`;
const PACK = `const params = { [zlib.constants.ZSTD_c_checksumFlag]: 1 };
for (const frame of JSON.parse(input)) process.stdout.write(zlib.zstdCompressSync(frame, { params }));`;

/** Changes the text of each frame, and keeps the frames apart. */
export function mapFrames(node: string, bytes: Buffer, change: (text: string) => string): Buffer {
  const run = (script: string, input: Buffer | string): Buffer =>
    execFileSync(node, ['--no-warnings', '-e', PRELUDE + script], { input, maxBuffer: Infinity });
  const frames: string[] = JSON.parse(run(UNPACK, bytes).toString());
  return run(PACK, JSON.stringify(frames.map(change)));
}
