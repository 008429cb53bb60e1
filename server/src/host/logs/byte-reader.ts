import fs from 'node:fs';

const CHUNK_BYTES = 256 * 1024;

export class LogFault extends Error {
  constructor(
    readonly problem: 'unreadable' | 'corrupt-frame' | 'large-window' | 'large-record',
    /** The system's error code, the frame's offset or the record's line. */
    readonly where: string | number,
  ) {
    super(problem);
  }
}

/** Reads a file from its start to where it ended on opening, holding little more than a chunk. */
export class ByteReader {
  /** How many bytes have been taken. */
  offset = 0;
  private held = Buffer.alloc(0);

  private constructor(
    private readonly file: fs.promises.FileHandle,
    private readonly size: number,
  ) {}

  static async open(path: string): Promise<ByteReader> {
    // Non-blocking, so that a pipe cannot hang the run. Its size is 0.
    const file = await fs.promises.open(path, fs.constants.O_RDONLY | fs.constants.O_NONBLOCK);
    return new ByteReader(file, (await file.stat()).size);
  }

  /** The next `count` bytes, or fewer at the end. */
  async peek(count: number): Promise<Buffer> {
    const end = this.offset + this.held.length;
    if (this.held.length < count && end < this.size) {
      const wanted = Math.min(Math.max(count, CHUNK_BYTES), this.size - end);
      const buffer = Buffer.allocUnsafe(this.held.length + wanted);
      const kept = this.held.copy(buffer);
      const { bytesRead } = await this.file.read(buffer, kept, wanted, end);
      this.held = buffer.subarray(0, kept + bytesRead);
    }
    return this.held.subarray(0, count);
  }

  async take(count = CHUNK_BYTES): Promise<Buffer> {
    const bytes = await this.peek(count);
    this.held = this.held.subarray(bytes.length);
    this.offset += bytes.length;
    return bytes;
  }

  skip(count: number): void {
    this.held = this.held.subarray(count);
    this.offset += count;
  }

  close(): Promise<void> {
    return this.file.close();
  }
}
