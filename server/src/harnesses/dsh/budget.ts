// How dsh fits the instruction files into `maxBytes`, which bounds the whole message.
import { sum } from '../../lists';
import { bytesOf, framingPart, vendorPart, type Part } from '../../model/assembly';
import { MappedText } from '../../model/mapped-text';
import { REMINDER } from '../kit/facts';
import { escapeFrame } from './chain';

export const SEPARATOR = '\n\n';

const PREFACE = vendorPart('preface', { bytes: 235, exact: true });
const SHORT_PREFACE = vendorPart('short preface', { bytes: 83, exact: true });

export interface Candidate {
  readonly part: Part;
  readonly raw: MappedText;
}

export interface Fit {
  /** The notice and the preface, as far as they are sent. */
  readonly head: readonly Part[];
  readonly isFramed: boolean;
  /** How many files, from the broadest on, are left out. */
  readonly omitted: number;
  /** What is left of the last file, before escaping, if it is cut. */
  readonly kept?: MappedText;
}

/** What a part adds to the message, with the separator before it. */
export function blockBytes(part: Part): number {
  return SEPARATOR.length + Buffer.byteLength(part.prefix ?? '') + bytesOf(part);
}

function messageBytes(parts: readonly Part[], isFramed = true): number {
  const frame = isFramed ? REMINDER.open.length + REMINDER.close.length : 0;
  return frame + sum(parts.map(blockBytes)) - SEPARATOR.length;
}

/** The size of a message that holds all files, less theirs. */
export function overheadBytes(): number {
  return messageBytes([PREFACE]);
}

export function fit(files: readonly Candidate[], maxBytes: number): Fit {
  const last = files.at(-1);
  if (!last) return { head: [], isFramed: true, omitted: 0 };
  const parts = files.map(({ part }) => part);
  for (let omitted = 0; omitted < files.length; omitted++) {
    const head = omitted === 0 ? [PREFACE] : [notice(maxBytes, parts.slice(0, omitted)), PREFACE];
    if (messageBytes([...head, ...parts.slice(omitted)]) <= maxBytes) {
      return { head, isFramed: true, omitted };
    }
  }
  return cutLast(last, parts.slice(0, -1), maxBytes);
}

function cutLast({ part, raw }: Candidate, others: readonly Part[], maxBytes: number): Fit {
  const omitted = others.length;
  const noticeFor = (kept: MappedText): Part =>
    notice(maxBytes, others, `${part.name} from ${raw.bytes} to ${kept.bytes} bytes`);
  const fits = (kept: MappedText, preface: readonly Part[], isFramed = true): boolean => {
    const file = { ...part, text: escapeFrame(kept) };
    return messageBytes([noticeFor(kept), ...preface, file], isFramed) <= maxBytes;
  };
  for (const preface of [PREFACE, SHORT_PREFACE]) {
    if (!fits(MappedText.EMPTY, [preface])) continue;
    let [low, high] = [0, Math.min(raw.bytes, Math.floor(maxBytes))];
    while (low < high) {
      const middle = Math.ceil((low + high) / 2);
      if (fits(raw.headWithin(middle), [preface])) low = middle;
      else high = middle - 1;
    }
    const kept = raw.headWithin(low);
    return { head: [noticeFor(kept), preface], isFramed: true, omitted, kept };
  }
  const bare = noticeFor(MappedText.EMPTY);
  if (fits(MappedText.EMPTY, [], false)) {
    return { head: [bare], isFramed: false, omitted, kept: MappedText.EMPTY };
  }
  const text = bare.text.headWithin(maxBytes);
  const head = text.length > 0 ? [{ ...bare, text }] : [];
  return { head, isFramed: false, omitted: omitted + 1 };
}

function notice(maxBytes: number, omitted: readonly Part[], truncated?: string): Part {
  const halves = [
    ...(omitted.length > 0 ? [`omitted ${omitted.map(({ name }) => name).join(', ')}`] : []),
    ...(truncated ? [`truncated ${truncated}`] : []),
  ];
  const text = `Workspace instruction budget ${maxBytes} bytes: ${halves.join('; ')}`;
  return framingPart('budget notice', text);
}
