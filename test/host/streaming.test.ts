import { expect, test } from 'vitest';
import { LIMITS } from '../../server/src/files/limits';
import { jsonLines, recordedRun } from '../features/verify/support';

const CUT_OFF = 'The log is cut off or still being written. It was read as far as it goes.';
const MAGIC = Buffer.from([0x28, 0xb5, 0x2f, 0xfd]);

/** A frame of stored blocks that asks for a window of 2^`windowLog` bytes, as a stream's does. */
function frame(blocks: string[], windowLog = 21) {
  const stored = blocks.flatMap((text, index) => {
    const head = Buffer.alloc(3);
    head.writeUIntLE((Buffer.byteLength(text) << 3) | Number(index === blocks.length - 1), 0, 3);
    return [head, Buffer.from(text)];
  });
  return Buffer.concat([MAGIC, Buffer.from([0, (windowLog - 10) << 3]), ...stored]);
}

test.each(['dsh/web-preset-loaded', 'codex/loaded', 'claude-code/loaded'])(
  '%s, cut off anywhere, is read as far as it goes',
  async (name) => {
    const run = recordedRun(name);
    const step = Math.floor(run.bytes.length / 40);
    for (let end = run.bytes.length - 2; end > run.bytes.length / 6; end -= step) {
      expect((await run.report(run.bytes.subarray(0, end))).differences).toEqual([]);
    }
    const report = await run.report(run.bytes.subarray(0, -2));
    expect(report.unknown).toEqual([CUT_OFF]);
    expect(report.skills.at(-1)).toMatchObject({ name: 'tides', loaded: true });
  },
);

test('a flipped byte in a frame is refused, and never read as other text', async () => {
  const run = recordedRun('dsh/web-preset-loaded');
  const last = run.bytes.lastIndexOf(MAGIC);
  const intact = await run.report(run.bytes);
  let refused = 0;
  for (let offset = run.bytes.indexOf(MAGIC, 1); offset < last; offset += 37) {
    const bytes = Buffer.from(run.bytes);
    bytes[offset]! ^= 0x55;
    // A few bits, such as those of a table that is never used, change nothing.
    await run.report(bytes).then(
      (report) => expect(report).toEqual(intact),
      (error) => (refused++, expect(error.message).toMatch(/zstd frame/)),
    );
  }
  expect(refused).toBeGreaterThan(90);
});

test('records may span blocks and frames, of which there may be any number', async () => {
  const run = recordedRun('dsh/web-preset-loaded');
  const [header, ...rest] = run.records();
  const pieces = jsonLines(rest).match(/[^]{1,500}/g)!;
  const skippable = Buffer.from([0x50, 0x2a, 0x4d, 0x18, 2, 0, 0, 0, 1, 2]);
  const bytes = Buffer.concat([
    frame([jsonLines([header])]),
    ...Array<Buffer>(20_000).fill(frame(['{}\n'])),
    skippable,
    frame(pieces.slice(0, 5)),
    frame(pieces.slice(5)),
  ]);
  expect(await run.report(bytes)).toMatchObject({ preset: 'ops', differences: [], unknown: [] });
});

test('a frame or a record past its limit is refused', async () => {
  const run = recordedRun('codex/listed');
  await expect(run.report(frame(['{}\n'], 30))).rejects.toThrow(/limit of 32 MiB/);
  const long = { type: 'other', text: 'x'.repeat(LIMITS.logRecordBytes) };
  await expect(run.report([run.records()[0], long])).rejects.toThrow(
    /line 2 is over the limit of 16 MiB/,
  );
});

test('a BOM, CRLF and a damaged line do not stop the rest', async () => {
  const run = recordedRun('codex/loaded');
  const report = await run.report(
    `\ufeff${run.bytes.toString().replaceAll('\n', '\r\n')}{"type":\n{}\n`,
  );
  expect(report.differences).toEqual([]);
  expect(report.unknown).toEqual(['Lines of the log that are not JSON, and were skipped: 1.']);
});
