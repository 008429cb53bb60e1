import {
  BOM,
  lastAtOrBefore,
  type Location,
  type Range,
  type SourceFile,
} from '../files/source-file';

export interface VariableUse {
  readonly name: string;
  /** Where the value came from, in words: "scope transport", "built in". */
  readonly origin: string;
  readonly declaration?: Location;
}

/** A stretch of output and the source that it came from. Text in no span is the harness's own. */
export interface Span extends Range {
  readonly source: Location;
  /** Whether the output is the source, unit for unit. If not, it stands for the source. */
  readonly exact: boolean;
  readonly variable?: VariableUse;
}

/** Text that keeps its spans through slicing, joining and replacing. It never changes. */
export class MappedText {
  static readonly EMPTY = new MappedText('', []);
  private byteCount?: number;

  /** `spans` are in order, apart and not empty. */
  constructor(
    readonly text: string,
    readonly spans: readonly Span[] = [],
  ) {}

  /** A file's text, or a range of it, without the BOM. */
  static of(file: SourceFile, range?: Range): MappedText {
    const source = file.at(range ?? { start: 0, end: file.text.length });
    return MappedText.copying(file.text.slice(source.start, source.end), source);
  }

  /** Text that the caller knows to be the source, unit for unit. */
  static copying(text: string, source: Location): MappedText {
    return MappedText.spanning(text, source, true);
  }

  /** A file's text for a harness that keeps the BOM. */
  static withBom(file: SourceFile): MappedText {
    return MappedText.join([file.hasBom ? BOM : '', MappedText.of(file)]);
  }

  /** Text that stands for other text: an escape, a variable's value, a garbled decoding. */
  static standingFor(text: string, source: Location, variable?: VariableUse): MappedText {
    return MappedText.spanning(text, source, false, variable);
  }

  static join(pieces: readonly (MappedText | string)[], separator = ''): MappedText {
    let text = '';
    const spans: Span[] = [];
    pieces.forEach((piece, index) => {
      if (index > 0) text += separator;
      if (typeof piece !== 'string') {
        for (const span of piece.spans) appendSpan(spans, span, text.length);
      }
      text += typeof piece === 'string' ? piece : piece.text;
    });
    // A list that has grown has room for 17, and a catalog holds many texts of two spans.
    return new MappedText(text, spans.slice());
  }

  private static spanning(
    text: string,
    source: Location,
    exact: boolean,
    variable?: VariableUse,
  ): MappedText {
    const span = { start: 0, end: text.length, source, exact, variable };
    return text ? new MappedText(text, [span]) : this.EMPTY;
  }

  get length(): number {
    return this.text.length;
  }

  /** Its size in UTF-8. */
  get bytes(): number {
    return (this.byteCount ??= Buffer.byteLength(this.text));
  }

  slice(from: number, until = this.length): MappedText {
    const to = Math.min(until, this.length);
    if (from <= 0 && to === this.length) return this;
    if (from >= to) return MappedText.EMPTY;
    const spans: Span[] = [];
    const first = Math.max(0, this.spanIndexAt(from));
    for (let index = first, span; (span = this.spans[index]) && span.start < to; index++) {
      const start = Math.max(span.start, from);
      const end = Math.min(span.end, to);
      if (start >= end) continue;
      const shift = span.source.start - span.start;
      const source = span.exact
        ? { path: span.source.path, start: start + shift, end: end + shift }
        : span.source;
      spans.push(moved(span, start - from, end - from, source));
    }
    return new MappedText(this.text.slice(from, to), spans);
  }

  /** Trims as JavaScript does, which counts a BOM as white space. */
  trim(): MappedText {
    return this.slice(this.length - this.text.trimStart().length, this.text.trimEnd().length);
  }

  /** The longest start that has at most `bytes` bytes and ends on a character boundary. */
  headWithin(bytes: number): MappedText {
    if (this.bytes <= bytes) return this;
    const room = new Uint8Array(Math.max(0, Math.floor(bytes)));
    return this.slice(0, new TextEncoder().encodeInto(this.text, room).read);
  }

  /** Replaces each match of a global pattern. A string stands for the source that it replaces. */
  replace(
    pattern: RegExp,
    replacement: string | ((match: RegExpExecArray) => MappedText | string),
  ): MappedText {
    const pieces: (MappedText | string)[] = [];
    let kept = 0;
    for (const match of this.text.matchAll(pattern)) {
      const value = typeof replacement === 'string' ? replacement : replacement(match);
      if (value === match[0]) continue;
      const end = match.index + match[0].length;
      const source = typeof value === 'string' && this.locate(match.index, end);
      pieces.push(
        this.slice(kept, match.index),
        source ? MappedText.standingFor(value, source) : value,
      );
      kept = end;
    }
    return pieces.length === 0 ? this : MappedText.join([...pieces, this.slice(kept)]);
  }

  /** Each run of white space as one space, and none at either end. */
  collapseWhitespace(): MappedText {
    return this.replace(/\s{2,}|[^\S ]/g, ' ').trim();
  }

  /** The source of a range of this text, as far as it lies in the file where it begins. */
  locate(from = 0, to = this.length): Location | undefined {
    const { spans } = this.slice(from, to);
    const first = spans[0]?.source;
    const last = spans.findLast(({ source }) => source.path === first?.path)?.source;
    return first && last && { ...first, end: Math.max(first.end, last.end) };
  }

  private spanIndexAt(offset: number): number {
    return lastAtOrBefore(this.spans, offset, ({ start }) => start);
  }
}

/** Spelt out, since spreading a span is several times as slow, and there are many. */
function moved({ exact, variable }: Span, start: number, end: number, source: Location): Span {
  return { start, end, source, exact, variable };
}

function appendSpan(spans: Span[], span: Span, shift: number): void {
  const last = spans.at(-1);
  const start = span.start + shift;
  const end = span.end + shift;
  const continues =
    last?.exact &&
    span.exact &&
    last.end === start &&
    last.source.end === span.source.start &&
    last.source.path === span.source.path;
  if (continues) {
    const source = { path: span.source.path, start: last.source.start, end: span.source.end };
    spans[spans.length - 1] = moved(last, last.start, end, source);
  } else {
    spans.push(shift === 0 ? span : moved(span, start, end, span.source));
  }
}
