// How much room the list of skills has, and how Codex shares it out.
import { msg, type Message } from '../../i18n';
import { sum } from '../../lists';
import type { Session } from '../../model/session';
import { inTurn, type Allowance } from '../kit/budgets';
import type { Config } from './config';

const SETTING = { name: 'skills.max_context_tokens', unit: 'tokens' } as const;
const BYTES_PER_TOKEN = 4;
const WINDOW_PERCENT = 2;
const MOST_CONFIGURED_TOKENS = 10_000;
/** The catalog's bytes without roots and skills, when it has a table of roots and when not. */
const FRAME_BYTES = { withTable: 295, without: 451 };
/** A model's window in tokens, and the most that `model_context_window` may raise it to. */
const DEFAULT_MODEL = { window: 272_000, most: 872_000 };
const OTHER_MODELS = [
  { name: 'gpt-6.2-sol', window: 500_000, most: 872_000 },
  { name: 'gpt-6.1-sol', window: 500_000, most: 872_000 },
  { name: 'gpt-6.1-terra', window: 500_000, most: 872_000 },
  { name: 'gpt-daybreak-red-latest', window: 372_000, most: 372_000 },
  { name: 'gpt-5.5', window: 272_000, most: 272_000 },
];

export interface Room extends Allowance {
  /** Where the figure comes from, as a sentence. */
  readonly basis: Message;
}

/** A line of the catalog: its size without a description, and the description that it wants. */
export interface Line {
  readonly bareBytes: number;
  readonly description: string;
}

export function roomOf(session: Session, config: Config): Room {
  const fixed = config.number('skills', 'max_context_tokens');
  const setting = config.link('skills', 'max_context_tokens');
  if (setting && fixed !== undefined) {
    const tokens = Math.min(fixed, MOST_CONFIGURED_TOKENS);
    const basis = msg('{0} gives the catalog {1} tokens.', setting.label, tokens);
    return { ...SETTING, limit: tokens, basis, setting };
  }
  const chosen = config.string('model') ?? '';
  const model = OTHER_MODELS.find(({ name }) => chosen.startsWith(name)) ?? DEFAULT_MODEL;
  const window =
    session.window ?? Math.min(config.number('model_context_window') ?? model.window, model.most);
  const tokens = Math.max(1, Math.floor((window * WINDOW_PERCENT) / 100));
  const basis = msg(
    'The catalog gets {0} tokens, 2% of a window assumed to be {1} tokens.',
    tokens,
    window,
  );
  const setBy = session.window ? undefined : config.link('model_context_window');
  return { ...SETTING, limit: tokens, basis, setting: setBy };
}

/** The table of roots pays only for what it adds to a catalog that spells its paths out. */
export function tableCost(table: string): number {
  const withTable = Math.ceil((FRAME_BYTES.withTable + Buffer.byteLength(table)) / BYTES_PER_TOKEN);
  return Math.max(0, withTable - Math.ceil(FRAME_BYTES.without / BYTES_PER_TOKEN));
}

export function tokensOf({ bareBytes, description }: Line): number {
  return costOf(bareBytes, Buffer.byteLength(description));
}

/** A line pays for its line break, and for the space before a description. */
function costOf(bareBytes: number, descriptionBytes: number): number {
  return Math.ceil(
    (bareBytes + 1 + descriptionBytes + Math.sign(descriptionBytes)) / BYTES_PER_TOKEN,
  );
}

/** For each line, the UTF-16 units of its description that are sent; nothing if it is left out. */
export function shareOut(lines: readonly Line[], tokens: number): (number | undefined)[] {
  if (sum(lines.map(tokensOf)) <= tokens) return lines.map(({ description }) => description.length);
  const bareCost = ({ bareBytes }: Line): number => costOf(bareBytes, 0);
  const spare = tokens - sum(lines.map(bareCost));
  if (spare >= 0) return byCharacter(lines, spare);
  return inTurn(lines.map(bareCost), tokens).map((fits) => (fits ? 0 : undefined));
}

/** The descriptions take one character each in turn, for as long as they can pay for it. */
function byCharacter(lines: readonly Line[], spare: number): number[] {
  const shares = lines.map((line) => ({ line, units: 0, bytes: 0 }));
  let left = spare;
  for (let growing = shares; growing.length > 0;) {
    growing = growing.filter((share) => {
      const { bareBytes, description } = share.line;
      const point = description.codePointAt(share.units);
      if (point === undefined) return false;
      const character = String.fromCodePoint(point);
      const bytes = share.bytes + Buffer.byteLength(character);
      const price = costOf(bareBytes, bytes) - costOf(bareBytes, share.bytes);
      if (price > left) return false;
      left -= price;
      share.units += character.length;
      share.bytes = bytes;
      return true;
    });
  }
  return shares.map(({ units }) => units);
}
