import { isUtf8 } from 'node:buffer';
import { cached } from '../cached';

/** UTF-16 offsets into a `SourceFile`'s text. */
export interface Range {
  readonly start: number;
  readonly end: number;
}

export interface Location extends Range {
  readonly path: string;
}

/** Both count from 0, and `character` counts UTF-16 units, as in the language server protocol. */
export interface Position {
  readonly line: number;
  readonly character: number;
}

/** What a file holds, whichever path leads to it. */
export interface Content {
  /** Read as UTF-8 without the BOM, as an editor shows it. */
  readonly text: string;
  readonly hasBom: boolean;
  readonly isUtf8: boolean;
  /** Whether it holds a NUL, as binary files and UTF-16 do. */
  readonly hasNul: boolean;
  readonly size: number;
  /** Kept only where the text cannot give the bytes back. */
  readonly bytes?: Buffer;
}

export const BOM = '\ufeff';
const LINE_ENDING = /\r\n?|\n/g;

export function contentOfBytes(bytes: Buffer): Content {
  const whole = bytes.toString();
  const hasBom = whole.startsWith(BOM);
  const valid = isUtf8(bytes);
  const text = hasBom ? whole.slice(1) : whole;
  const [hasNul, size] = [bytes.includes(0), bytes.length];
  return { text, hasBom, isUtf8: valid, hasNul, size, bytes: valid ? undefined : bytes };
}

/** An editor's text, as it would be saved over `saved`: editors keep the BOM and the encoding. */
export function contentOfBuffer(
  buffer: string,
  saved: Content | undefined,
  showsBom = false,
): Content {
  // Editors decode UTF-16, but harnesses get the bytes, and an edit does not change their fate.
  if (saved && ((saved.text === buffer && !showsBom) || isUtf16(saved))) return saved;
  const text = buffer.startsWith(BOM) ? buffer.slice(1) : buffer;
  const hasBom = text !== buffer || (!showsBom && !!saved?.hasBom);
  const size = Buffer.byteLength(text) + (hasBom ? 3 : 0);
  return { text, hasBom, isUtf8: saved?.isUtf8 ?? true, hasNul: text.includes('\0'), size };
}

export function isUtf16({ bytes }: Content): boolean {
  const mark = bytes?.toString('hex', 0, 2);
  return mark === 'fffe' || mark === 'feff';
}

/** One version of a file. It never changes, so facts about it can be cached with `perFile`. */
export class SourceFile {
  readonly fault = undefined;
  readonly text: string;
  readonly hasBom: boolean;
  readonly isUtf8: boolean;
  /** Bytes on disk, the BOM included. */
  readonly size: number;
  private starts?: number[];

  constructor(
    readonly path: string,
    readonly content: Content,
  ) {
    ({ text: this.text, hasBom: this.hasBom, isUtf8: this.isUtf8, size: this.size } = content);
  }

  bytes(): Buffer {
    return this.content.bytes ?? Buffer.from(this.hasBom ? BOM + this.text : this.text);
  }

  get lineStarts(): readonly number[] {
    if (this.starts) return this.starts;
    this.starts = [0];
    while (LINE_ENDING.test(this.text)) this.starts.push(LINE_ENDING.lastIndex);
    return this.starts;
  }

  /** The line ending that new lines in this file should have. */
  get eol(): string {
    return this.text[this.text.indexOf('\n') - 1] === '\r' ? '\r\n' : '\n';
  }

  at({ start, end }: Range): Location {
    return { path: this.path, start, end };
  }

  whole(): Location {
    return { path: this.path, start: 0, end: this.text.length };
  }

  /** The line that holds `offset`, without its ending. */
  lineAt(offset: number): Location {
    const { line } = this.positionAt(offset);
    const starts = this.lineStarts;
    const start = starts[line] ?? 0;
    let end = starts[line + 1] ?? this.text.length;
    while (end > start && '\r\n'.includes(this.text.charAt(end - 1))) end--;
    return { path: this.path, start, end };
  }

  /** Where a finding about the whole file goes. */
  firstLine(): Location {
    const end = this.text.search(/[\r\n]/);
    return { path: this.path, start: 0, end: end < 0 ? this.text.length : end };
  }

  positionAt(offset: number): Position {
    const clamped = Math.max(0, Math.min(offset, this.text.length));
    const starts = this.lineStarts;
    const line = lastAtOrBefore(starts, clamped, (start) => start);
    return { line, character: clamped - (starts[line] ?? 0) };
  }

  offsetAt({ line, character }: Position): number {
    const start = this.lineStarts[line];
    if (start === undefined) return this.text.length;
    return Math.min(start + character, this.lineAt(start).end);
  }
}

/** The index of the last item that starts at or before `offset`, or -1. `items` is sorted. */
export function lastAtOrBefore<T>(
  items: readonly T[],
  offset: number,
  startOf: (item: T) => number,
): number {
  let low = 0;
  let high = items.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (startOf(items[middle] as T) <= offset) low = middle + 1;
    else high = middle;
  }
  return low - 1;
}

/** Caches a fact that follows from one file's path and content alone. It must not use `Files`. */
export function perFile<T>(compute: (file: SourceFile) => T): (file: SourceFile) => T {
  return cached(compute);
}

/** A file that no disk holds. */
export function fileOf(path: string, text: string): SourceFile {
  return new SourceFile(path, contentOfBuffer(text, undefined));
}
