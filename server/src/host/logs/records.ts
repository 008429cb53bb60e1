// Logs are too large and too private for the cache in `Files`, so they are streamed and let go.
import fs from 'node:fs';
import { LIMITS } from '../../files/limits';
import { ByteReader, LogFault } from './byte-reader';
import { decodeZstd, isZstd } from './zstd';

export { LogFault };

export interface Reading {
  /** It ends inside a record or a frame, as a log that is still being written may. */
  readonly isCutOff: boolean;
  /** Whole lines that were not JSON. */
  readonly damagedLines: number;
  /** The bytes that were read. */
  readonly size: number;
}

export interface Stamp {
  readonly modified: number;
  readonly size: number;
}

const NEWLINE = 0x0a;
const USUAL_RECORD_BYTES = 64 * 1024;

export function stampOf(path: string): Stamp | undefined {
  try {
    const { mtimeMs, size } = fs.statSync(path);
    return { modified: mtimeMs, size };
  } catch {
    return undefined;
  }
}

async function* chunksOf(reader: ByteReader): AsyncGenerator<Uint8Array, boolean> {
  if (isZstd(await reader.peek(8))) return yield* decodeZstd(reader);
  for (let chunk; (chunk = await reader.take()).length > 0;) yield chunk;
  return true;
}

/**
 * Hands over each record of a file of JSON lines, plain or zstd, until `accept` returns `false`.
 * Throws a `LogFault`.
 */
export async function readRecords(
  path: string,
  accept: (record: unknown) => boolean,
): Promise<Reading> {
  let reader: ByteReader | undefined;
  try {
    reader = await ByteReader.open(path);
    return { ...(await splitRecords(chunksOf(reader), accept)), size: reader.offset };
  } catch (error) {
    const { syscall, code = '' } = error as NodeJS.ErrnoException;
    throw syscall ? new LogFault('unreadable', code) : error;
  } finally {
    await reader?.close();
  }
}

async function splitRecords(
  chunks: AsyncGenerator<Uint8Array, boolean>,
  accept: (record: unknown) => boolean,
): Promise<Omit<Reading, 'size'>> {
  let line = Buffer.allocUnsafe(USUAL_RECORD_BYTES);
  let length = 0;
  let lineNumber = 1;
  let damagedLines = 0;
  const takeLine = (): 'more' | 'enough' | 'damaged' => {
    const text = line.toString('utf8', 0, length).trim();
    length = 0;
    lineNumber++;
    if (text === '') return 'more';
    let record: unknown;
    try {
      record = JSON.parse(text);
    } catch {
      return 'damaged';
    }
    return accept(record) ? 'more' : 'enough';
  };
  for (;;) {
    const { done, value } = await chunks.next();
    if (done) return { isCutOff: takeLine() === 'damaged' || !value, damagedLines };

    const chunk = Buffer.from(value.buffer, value.byteOffset, value.length);
    for (let start = 0; start < chunk.length;) {
      const newline = chunk.indexOf(NEWLINE, start);
      const end = newline < 0 ? chunk.length : newline;
      const needed = length + end - start;
      if (needed > LIMITS.logRecordBytes) throw new LogFault('large-record', lineNumber);
      if (needed > line.length) line = Buffer.concat([line], 2 * needed);
      length += chunk.copy(line, length, start, end);
      start = end + 1;
      const outcome = newline < 0 ? 'more' : takeLine();
      if (outcome === 'enough') return { isCutOff: false, damagedLines };
      if (outcome === 'damaged') damagedLines++;
    }
  }
}
