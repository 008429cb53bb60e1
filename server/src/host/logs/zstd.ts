// The library decodes blocks. The frames are walked here, because it checks no checksum, takes a
// cut-off frame for a corrupt one, and recurses once for each frame in a chunk.
import { Decompress } from 'fzstd';
import xxhash, { type XXHashAPI } from 'xxhash-wasm';
import { LIMITS } from '../../files/limits';
import { LogFault, type ByteReader } from './byte-reader';

const MAGIC = Buffer.from([0x28, 0xb5, 0x2f, 0xfd]);
const LONGEST_HEADER = 18;
const LARGEST_BLOCK = 128 * 1024;
const REPEATED_BYTE = 1;
const WINDOW_AT = 5;
const WINDOW_OF_ONE_BLOCK = (Math.log2(LARGEST_BLOCK) - 10) << 3;

interface FrameHeader {
  readonly length: number;
  readonly window: number;
  /** It states a window, and one larger than a block. */
  readonly hasLargeWindow: boolean;
  readonly checksumLength: number;
}

function isSkippable(bytes: Buffer): boolean {
  return bytes.length >= 8 && bytes.readUInt32LE() >>> 4 === 0x184d2a5;
}

export function isZstd(start: Buffer): boolean {
  return start.subarray(0, MAGIC.length).equals(MAGIC) || isSkippable(start);
}

/** Nothing if the bytes end inside it. */
function headerOf(bytes: Buffer): FrameHeader | undefined {
  const [flags = 0, descriptor = 0] = bytes.subarray(MAGIC.length);
  const isOneSegment = (flags >> 5) & 1;
  const sizeAt = 6 - isOneSegment + ([0, 1, 2, 4][flags & 3] ?? 0);
  const sizeLength = flags >> 6 ? 1 << (flags >> 6) : isOneSegment;
  if (bytes.length < sizeAt + sizeLength) return undefined;
  const window = isOneSegment
    ? bytes.readUIntLE(sizeAt, Math.min(sizeLength, 6))
    : 2 ** (10 + (descriptor >> 3)) * (1 + (descriptor & 7) / 8);
  const hasLargeWindow = !isOneSegment && window > LARGEST_BLOCK;
  return { length: sizeAt + sizeLength, window, hasLargeWindow, checksumLength: flags & 4 };
}

/** The decoded blocks of every frame. Returns whether the last frame was whole. */
export async function* decodeZstd(reader: ByteReader): AsyncGenerator<Uint8Array, boolean> {
  const hasher = await xxhash();
  for (let start; (start = await reader.peek(LONGEST_HEADER)).length > 0;) {
    if (isSkippable(start)) {
      reader.skip(8 + start.readUInt32LE(4));
      continue;
    }
    if (start.length < MAGIC.length) return false;
    if (!isZstd(start)) throw new LogFault('corrupt-frame', reader.offset);
    const header = headerOf(start);
    if (!header || !(yield* decodeFrame(reader, header, hasher))) return false;
  }
  return true;
}

async function* decodeFrame(
  reader: ByteReader,
  header: FrameHeader,
  hasher: XXHashAPI,
): AsyncGenerator<Uint8Array, boolean> {
  const { offset } = reader;
  const corrupt = (): LogFault => new LogFault('corrupt-frame', offset);
  if (header.window > LIMITS.logWindowBytes) throw new LogFault('large-window', offset);
  const decoded: Uint8Array[] = [];
  const decoder = new Decompress((block) => decoded.push(block));
  const hash = hasher.create64();
  for (let lead = header.length; ; lead = 0) {
    const head = await reader.peek(lead + 3);
    if (head.length < lead + 3) return false;
    const field = head.readUIntLE(lead, 3);
    const [isLast, size] = [(field & 1) === 1, field >> 3];
    if (size > LARGEST_BLOCK) throw corrupt();
    const stored = ((field >> 1) & 3) === REPEATED_BYTE ? 1 : size;
    const length = head.length + stored + (isLast ? header.checksumLength : 0);
    const bytes = await reader.take(length);
    if (bytes.length < length) {
      // With more frames after it, the block's size is wrong, and the file is not just cut off.
      if (bytes.includes(MAGIC, head.length)) throw corrupt();
      return false;
    }
    // The library clears a whole window for each frame, and dsh's frames of one line ask for 2 MiB.
    if (lead > 0 && isLast && header.hasLargeWindow) bytes[WINDOW_AT] = WINDOW_OF_ONE_BLOCK;
    try {
      // The library lets go of earlier input only when it has to join two pieces.
      if (lead === 0) decoder.push(bytes.subarray(0, 1));
      decoder.push(lead === 0 ? bytes.subarray(1) : bytes, isLast);
    } catch {
      throw corrupt();
    }
    for (const block of decoded) hash.update(block);
    const isChecked = isLast && header.checksumLength > 0;
    if (isChecked && Number(hash.digest() & 0xffffffffn) !== bytes.readUInt32LE(length - 4)) {
      throw corrupt();
    }
    yield* decoded.splice(0);
    if (isLast) return true;
  }
}
