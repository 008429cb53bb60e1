// The cap on a context file, and the cut that it makes in the middle.
import type { Cause, Link } from '../../model/cause';
import { MappedText } from '../../model/mapped-text';
import { framingPart, isSent, type Part } from '../../model/assembly';
import { sentences, t } from '../../i18n';
import type { Session } from '../../model/harness';
import { countCodePoints, unitsOf } from '../kit/code-points';
import type { Config } from './config';

export const SETTING = 'context_file_max_chars';
const [LEAST, MOST] = [20_000, 500_000];
const [CHARACTERS_PER_TOKEN, SHARE_OF_WINDOW] = [4, 0.06];
const [HEAD, TAIL] = [0.7, 0.2];

export interface Cap {
  /** In code points. */
  readonly limit: number;
  readonly setting?: Link;
  readonly assumption?: string;
}

/** What the marker calls the text that is cut, and the file that it tells the model to read. */
export interface Subject {
  readonly name: string;
  readonly path: string;
}

export function capOf(session: Session, config: Config): Cap {
  const fixed = config.positiveNumber(SETTING);
  if (fixed) return { limit: fixed.value, setting: fixed.link };
  const window = session.window ?? config.positiveNumber('model', 'context_length')?.value;
  if (window === undefined) {
    const assumption = t(
      "The model's window is not known, so the cap is taken as {0} characters. Set `limits.window` for the real one.",
      LEAST,
    );
    return { limit: LEAST, assumption };
  }
  const share = Math.floor(window * CHARACTERS_PER_TOKEN * SHARE_OF_WINDOW);
  const limit = Math.max(LEAST, Math.min(share, MOST));
  return {
    limit,
    assumption: t(
      'The cap of {0} characters follows from a window assumed to be {1} tokens.',
      limit,
      window,
    ),
  };
}

/** A part's text with its heading, which counts towards the cap. */
export function wireTextOf({ prefix = '', text, suffix = '' }: Part): string {
  return prefix + text.text + suffix;
}

/** Caps the sent parts as one text. A part that lies wholly in the middle is left out. */
export function capped(parts: readonly Part[], cap: Cap, { name, path }: Subject): readonly Part[] {
  const sent = parts.filter(isSent);
  const whole = sent.map(wireTextOf).join('');
  const size = countCodePoints(whole);
  if (size <= cap.limit) return parts;
  const [head, tail] = [Math.floor(cap.limit * HEAD), Math.floor(cap.limit * TAIL)];
  const [from, to] = [unitsOf(whole, head), unitsOf(whole, size - tail)];
  const marker =
    `\n\n[...truncated ${name}: kept ${head}+${tail} of ${size} chars. The middle is omitted — if you ` +
    `need the full instructions, read the complete file with the read_file tool: ${path}]\n\n`;
  const amount =
    sent.length > 1
      ? t('Together the files have {0} characters, and `{1}` is {2}.', size, SETTING, cap.limit)
      : t('With its heading it has {0} characters, and `{1}` is {2}.', size, SETTING, cap.limit);
  const reason = sentences(amount, t('Only the first {0} and the last {1} are sent.', head, tail));
  let offset = 0;
  const split = (piece: MappedText): Split => {
    const [start, end] = [from - offset, to - offset];
    offset += piece.length;
    const before = piece.slice(0, Math.max(0, start));
    const hasMarker = start >= 0 && start < piece.length;
    const kept = MappedText.join([before, hasMarker ? marker : '', piece.slice(Math.max(0, end))]);
    return { kept, at: before.length, lost: piece.slice(before.length, Math.max(0, end)) };
  };
  return parts.flatMap((part) => {
    if (!isSent(part)) return part;
    const prefix = split(new MappedText(part.prefix ?? '')).kept.text;
    const text = split(part.text);
    const suffix = split(new MappedText(part.suffix ?? '')).kept.text;
    const others = sent.filter((other) => other !== part);
    const after = afterCut(part, text, (lost) => causeOf(lost, reason, cap, others));
    if (isSent(after)) return { ...after, prefix, suffix };
    const rest = prefix + text.kept.text + suffix;
    return rest ? [after, framingPart('truncation marker', rest)] : after;
  });
}

interface Split {
  readonly kept: MappedText;
  readonly lost: MappedText;
  readonly at: number;
}

function afterCut(
  part: Part,
  { kept, lost, at }: Split,
  explain: (lost: MappedText) => Cause[],
): Part {
  if (lost.spans.length === 0) return { ...part, text: kept };
  // A file that was cut alone may be cut again with the others, and the two losses then meet.
  const earlier = part.cut ?? { at, text: MappedText.EMPTY };
  const into = Math.max(0, earlier.at - at);
  const all = MappedText.join([lost.slice(0, into), earlier.text, lost.slice(into)]);
  const causes = [...explain(all), ...(part.causes ?? []).filter(({ code }) => code !== 'budget')];
  if (kept.spans.length === 0) return { ...part, status: 'omitted', cut: undefined, causes };
  return { ...part, status: 'truncated', text: kept, cut: { at, text: all }, causes };
}

function causeOf(lost: MappedText, reason: string, cap: Cap, others: readonly Part[]): Cause[] {
  const at = lost.locate();
  if (!at) return [];
  const links = others
    .toSorted((a, b) => b.text.length - a.text.length)
    .flatMap(({ source, name }) => (source ? { at: source, label: name } : []));
  return [
    {
      code: 'budget',
      at,
      severity: 'warning',
      effect: t('leave this text out'),
      reason,
      advice: t('Shorten it, or raise the cap in config.yaml.'),
      related: [...links, ...(cap.setting ? [cap.setting] : [])],
    },
  ];
}
