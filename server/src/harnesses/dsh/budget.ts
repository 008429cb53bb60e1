// How dsh fits the instruction files into `maxBytes`, which bounds the whole message.
import { sum } from '../../lists';
import { bytesOf, framingPart, vendorPart, type Part } from '../../model/assembly';
import { MappedText } from '../../model/mapped-text';
import { vendorText } from '../kit/bodies';
import { REMINDER } from '../kit/facts';
import { escapeFrame } from './chain';

export const SEPARATOR = '\n\n';

export const PREFACE = vendorPart('preface', { bytes: 235, exact: true });
const SHORT_PREFACE = vendorPart('short preface', { bytes: 83, exact: true });

/** It follows the heading of a file that is added later. */
export const SCOPE_NOTE = { text: vendorText('how to weigh it'), bytes: 148 };

export interface Candidate {
  readonly part: Part;
  readonly raw: MappedText;
}

/** What a budget takes. */
interface Losses {
  /** From the broadest on. */
  readonly omitted: readonly Candidate[];
  /** What is left of a file, before escaping. */
  readonly cuts: readonly (Candidate & { readonly kept: MappedText })[];
}

export interface Fit extends Losses {
  readonly preface?: Part;
  /** The notice and the preface, as far as they are sent. */
  readonly head: readonly Part[];
  readonly isFramed: boolean;
}

/** What a part adds to the message, with the separator before it. */
export function blockBytes(part: Part): number {
  const { prefix = '' } = part;
  const unseen = prefix.includes(SCOPE_NOTE.text) ? SCOPE_NOTE.bytes - SCOPE_NOTE.text.length : 0;
  return SEPARATOR.length + Buffer.byteLength(prefix) + unseen + bytesOf(part);
}

export function messageBytes(parts: readonly Part[], isFramed = true): number {
  const frame = isFramed ? REMINDER.open.length + REMINDER.close.length : 0;
  return frame + sum(parts.map(blockBytes)) - SEPARATOR.length;
}

function framed(maxBytes: number, losses: Losses, preface?: Part): Fit {
  const isLoss = losses.omitted.length + losses.cuts.length > 0;
  const head = [isLoss ? [notice(maxBytes, losses)] : [], preface ?? []].flat();
  return { ...losses, preface, head, isFramed: true };
}

export function fit(files: readonly Candidate[], maxBytes: number, preface?: Part): Fit {
  const last = files.at(-1);
  if (!last) return framed(maxBytes, { omitted: [], cuts: [] });
  for (let count = 0; count < files.length; count++) {
    const tried = framed(maxBytes, { omitted: files.slice(0, count), cuts: [] }, preface);
    const parts = files.slice(count).map(({ part }) => part);
    if (messageBytes([...tried.head, ...parts]) <= maxBytes) return tried;
  }
  return cutLast(last, files.slice(0, -1), maxBytes, preface);
}

function cutLast(
  last: Candidate,
  omitted: readonly Candidate[],
  maxBytes: number,
  usual?: Part,
): Fit {
  const { part, raw } = last;
  const keeping = (kept: MappedText, preface?: Part): Fit =>
    framed(maxBytes, { omitted, cuts: [{ ...last, kept }] }, preface);
  const fits = (kept: MappedText, preface?: Part, isFramed = true): boolean => {
    const file = { ...part, text: escapeFrame(kept) };
    return messageBytes([...keeping(kept, preface).head, file], isFramed) <= maxBytes;
  };
  for (const preface of [usual, SHORT_PREFACE]) {
    if (!fits(MappedText.EMPTY, preface)) continue;
    let [low, high] = [0, Math.min(raw.bytes, Math.floor(maxBytes))];
    while (low < high) {
      const middle = Math.ceil((low + high) / 2);
      if (fits(raw.headWithin(middle), preface)) low = middle;
      else high = middle - 1;
    }
    return keeping(raw.headWithin(low), preface);
  }
  const bare = { ...keeping(MappedText.EMPTY), isFramed: false };
  if (fits(MappedText.EMPTY, undefined, false)) return bare;
  const head = bare.head
    .map((each) => ({ ...each, text: each.text.headWithin(maxBytes) }))
    .filter(({ text }) => text.length > 0);
  return { head, isFramed: false, omitted: [...omitted, last], cuts: [] };
}

function notice(maxBytes: number, { omitted, cuts }: Losses): Part {
  const half = (verb: string, items: string[]): string[] =>
    items.length > 0 ? [`${verb} ${items.join(', ')}`] : [];
  const halves = [
    ...half(
      'omitted',
      omitted.map(({ part }) => part.name),
    ),
    ...half(
      'truncated',
      cuts.map(({ part, raw, kept }) => `${part.name} from ${raw.bytes} to ${kept.bytes} bytes`),
    ),
  ];
  const text = `Workspace instruction budget ${maxBytes} bytes: ${halves.join('; ')}`;
  return framingPart('budget notice', text);
}
