// The cap on a context file, and the cut that it makes in the middle.
import { joined, msg, t } from '../../i18n';
import { isSent, type Part } from '../../model/assembly';
import type { Session } from '../../model/session';
import type { Allowance, Loss } from '../kit/budgets';
import { countCodePoints, unitsOf } from '../kit/code-points';
import { cutMiddle, wireTextOf } from '../kit/middle-cut';
import type { Notes } from '../kit/notes';
import { configOf } from './config';

const SETTING = 'context_file_max_chars';
const [LEAST, MOST] = [20_000, 500_000];
const [CHARACTERS_PER_TOKEN, SHARE_OF_WINDOW] = [4, 0.06];
const WINDOW = ['model', 'context_length'];
/** The first is what Hermes takes for a model that it does not know. */
const [USUAL_WINDOW, LEAST_WINDOW] = [256_000, 64_000];
const [HEAD, TAIL] = [0.7, 0.2];

/** What the marker calls the text that is cut, and the file that it tells the model to read. */
export interface Marked {
  readonly name: string;
  readonly path: string;
}

function positive(value = 0): number | undefined {
  return value >= 1 ? Math.floor(value) : undefined;
}

function statedWindow(session: Session): number | undefined {
  return session.window ?? positive(configOf(session).number(...WINDOW));
}

/** In tokens. */
export function windowOf(session: Session): number {
  return statedWindow(session) ?? USUAL_WINDOW;
}

export function checkWindow(session: Session, notes: Notes): void {
  const config = configOf(session);
  const window = positive(config.number(...WINDOW));
  if (!window || window >= LEAST_WINDOW) return;
  const reason = msg(
    'It needs a window of {0} tokens, and this one has {1}.',
    LEAST_WINDOW,
    window,
  );
  notes.refuse(config.link(...WINDOW)?.at, reason);
}

/** It counts code points. */
export function capOf(session: Session, notes: Notes): Allowance {
  const cap = { name: SETTING, unit: 'characters' } as const;
  const config = configOf(session);
  const fixed = positive(config.number(SETTING));
  if (fixed) return { ...cap, limit: fixed, setting: config.link(SETTING) };
  const window = windowOf(session);
  const share = Math.floor(window * CHARACTERS_PER_TOKEN * SHARE_OF_WINDOW);
  const limit = Math.max(LEAST, Math.min(share, MOST));
  notes.assumptions.push(
    statedWindow(session) === undefined
      ? t(
          "The model's window is not known, so the cap is taken as {0} characters. Set `limits.window` for the real one.",
          limit,
        )
      : t(
          'The cap of {0} characters follows from a window assumed to be {1} tokens.',
          limit,
          window,
        ),
  );
  return { ...cap, limit };
}

function sizeOf(parts: readonly Part[]): number {
  return countCodePoints(parts.filter(isSent).map(wireTextOf).join(''));
}

/** Caps the sent parts as one text. */
export function capped(parts: readonly Part[], cap: Allowance, marked: Marked): readonly Part[] {
  const size = sizeOf(parts);
  if (size <= cap.limit) return parts;
  const reason =
    parts.filter(isSent).length > 1
      ? msg('Together the files have {0} characters, and `{1}` is {2}.', size, SETTING, cap.limit)
      : msg('With its heading it has {0} characters, and `{1}` is {2}.', size, SETTING, cap.limit);
  const advice = msg('Shorten it, or raise the cap in config.yaml.');
  return keepingEnds(parts, cap.limit, marked, { reason, advice, related: [cap.setting] });
}

/** For parts that are over the limit together. */
export function keepingEnds(
  parts: readonly Part[],
  limit: number,
  { name, path }: Marked,
  loss: Loss,
): Part[] {
  const whole = parts.filter(isSent).map(wireTextOf).join('');
  const size = countCodePoints(whole);
  const [head, tail] = [Math.floor(limit * HEAD), Math.floor(limit * TAIL)];
  const middle = { start: unitsOf(whole, head), end: unitsOf(whole, size - tail) };
  const marker =
    `\n\n[...truncated ${name}: kept ${head}+${tail} of ${size} chars. The middle is omitted — if you ` +
    `need the full instructions, read the complete file with the read_file tool: ${path}]\n\n`;
  const kept = msg('Only the first {0} and the last {1} are sent.', head, tail);
  return cutMiddle(parts, middle, marker, { ...loss, reason: joined(loss.reason, kept) });
}
