// The cap on a context file, and the cut that it makes in the middle.
import { joined, msg, t } from '../../i18n';
import { isSent, type Part } from '../../model/assembly';
import type { Session } from '../../model/session';
import type { Allowance } from '../kit/budgets';
import { countCodePoints, unitsOf } from '../kit/code-points';
import { cutMiddle, wireTextOf } from '../kit/middle-cut';
import type { Notes } from '../kit/notes';
import { configOf } from './config';

const SETTING = 'context_file_max_chars';
const [LEAST, MOST] = [20_000, 500_000];
const [CHARACTERS_PER_TOKEN, SHARE_OF_WINDOW] = [4, 0.06];
const [HEAD, TAIL] = [0.7, 0.2];

/** What the marker calls the text that is cut, and the file that it tells the model to read. */
export interface Marked {
  readonly name: string;
  readonly path: string;
}

/** It counts code points. */
export function capOf(session: Session, notes: Notes): Allowance {
  const cap = { name: SETTING, unit: 'characters' } as const;
  const config = configOf(session);
  const positive = (value = 0): number | undefined => (value >= 1 ? Math.floor(value) : undefined);
  const fixed = positive(config.number(SETTING));
  if (fixed) return { ...cap, limit: fixed, setting: config.link(SETTING) };
  const window = session.window ?? positive(config.number('model', 'context_length'));
  const share = Math.floor((window ?? 0) * CHARACTERS_PER_TOKEN * SHARE_OF_WINDOW);
  const limit = Math.max(LEAST, Math.min(share, MOST));
  notes.assumptions.push(
    window === undefined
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

/** Caps the sent parts as one text. */
export function capped(
  parts: readonly Part[],
  cap: Allowance,
  { name, path }: Marked,
): readonly Part[] {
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
      ? msg('Together the files have {0} characters, and `{1}` is {2}.', size, SETTING, cap.limit)
      : msg('With its heading it has {0} characters, and `{1}` is {2}.', size, SETTING, cap.limit);
  const reason = joined(amount, msg('Only the first {0} and the last {1} are sent.', head, tail));
  const advice = msg('Shorten it, or raise the cap in config.yaml.');
  return cutMiddle(parts, { start: from, end: to }, marker, {
    reason,
    advice,
    related: [cap.setting],
  });
}
