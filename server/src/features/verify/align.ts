// Aligns a channel's parts with its text in a log. The vendor's prose may be anything.
import { isSent, type Channel, type Part } from '../../model/assembly';

/** What lies between two parts that were found as they are now. */
export interface Gap {
  readonly text: string;
  /** Placeholders, which take any text. */
  readonly open: readonly Part[];
  /** Parts that should be here and are not. */
  readonly missing: readonly Part[];
}

/** A value that is computed at run time has a stand-in for its text, as the vendor's prose has. */
function isOpen({ kind, reason, text }: Part): boolean {
  const isComputed = kind === 'section' && !!reason && text.spans.every(({ exact }) => !exact);
  return kind === 'vendor' || isComputed;
}

export function gapsOf(
  { parts, separator, open = '', close = '' }: Channel,
  logged: string,
): Gap[] {
  const start = logged.startsWith(open) ? open.length : 0;
  const end = logged.length - (logged.endsWith(close) ? close.length : 0);
  const text = separator + logged.slice(start, end) + separator;
  const gaps: Gap[] = [];
  let cursor = 0;
  let passed: Part[] = [];
  const closeGap = (until: number): void => {
    const gap = text.slice(cursor, until);
    const inner = gap.startsWith(separator) ? gap.slice(separator.length) : gap;
    const missing = passed.filter((part) => !isOpen(part));
    if (inner || passed.length > 0)
      gaps.push({ text: inner, open: passed.filter(isOpen), missing });
    passed = [];
  };
  for (const part of parts.filter(isSent)) {
    const own = separator + (part.prefix ?? '') + part.text.text + (part.suffix ?? '');
    // The vendor's prose may go on in the line that its framing opens.
    const sought = part.kind === 'framing' ? own : own + separator;
    const index = isOpen(part) ? -1 : text.indexOf(sought, cursor);
    if (index < 0) passed.push(part);
    else {
      closeGap(index);
      cursor = index + own.length;
    }
  }
  closeGap(text.length - separator.length);
  return gaps;
}
