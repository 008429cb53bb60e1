// What budgets have in common: who wants room, and how a loss is told.
import type { Location } from '../../files/source-file';
import { msg, type Message } from '../../i18n';
import type { Budget, BudgetShare, Channel, ChannelId, Part } from '../../model/assembly';
import { warning, type Cause, type Link } from '../../model/cause';
import type { MappedText } from '../../model/mapped-text';

/** The setting that gives a budget, and its value. */
export interface Allowance {
  readonly name: string;
  readonly unit: Budget['unit'];
  readonly limit: number;
  /** Where the user has set it. */
  readonly setting?: Link;
}

/** A channel after its budget has taken what it takes. */
export interface Fitted {
  readonly channel: Channel;
  readonly budgets: readonly Budget[];
}

export function budgetOf(
  channel: ChannelId,
  allowance: Allowance,
  shares: readonly BudgetShare[],
): Budget {
  const { name, unit, limit, setting } = allowance;
  return { channel, name, unit, limit, shares, setAt: setting?.at };
}

export function shareOf({ name, source }: Part, size: number): BudgetShare {
  return { label: name, path: source?.path, size };
}

/** Links to the parts that took the room, largest first. */
export function largestFirst(parts: readonly Part[]): Link[] {
  return parts
    .toSorted((a, b) => b.text.bytes - a.text.bytes)
    .flatMap(({ source, name }) => (source ? { at: source, label: name } : []));
}

export interface Loss {
  readonly reason: Message;
  readonly advice: Message;
  /** The files that took the room, then the setting. */
  readonly related?: readonly (Link | undefined)[];
}

export function budgetCause(
  at: Location,
  effect: Message,
  { reason, advice, related }: Loss,
): Cause {
  const links = related?.filter((link) => link !== undefined);
  return warning('budget', at, effect, reason, { advice, related: links });
}

export function leftOut(part: Part, at: Location, loss: Loss): Part {
  return {
    ...part,
    status: 'omitted',
    causes: [budgetCause(at, msg('leave this file out'), loss)],
  };
}

/** The part with `text` sent and `lost` cut from its end. */
export function cutShort(part: Part, text: MappedText, lost: MappedText, loss: Loss): Part {
  const at = lost.locate() ?? part.source;
  const cause = at ? [budgetCause(at, msg('cut this file here'), loss)] : [];
  const causes = [...cause, ...(part.causes ?? [])];
  const cut = { at: text.length, text: lost };
  return { ...part, status: 'truncated', text, cut, reason: loss.reason, causes };
}

/** Whether each cost in turn fits in the room that those before it have left. */
export function inTurn(costs: readonly number[], room: number): boolean[] {
  let left = room;
  return costs.map((cost) => {
    if (cost > 0 && cost > left) return false;
    left -= cost;
    return true;
  });
}

/** For a list of `count` skills in which the losers keep only their names. */
export function namesOnlyCause(
  losers: readonly Part[],
  count: number,
  reason: Message,
): Cause | undefined {
  const at = losers[0]?.source;
  const effect = msg(
    'list {0} of {1} skills by name alone, without a description',
    losers.length,
    count,
  );
  const advice = msg('Shorten descriptions, or switch off skills that you do not need.');
  return at && warning('catalog-budget', at, effect, reason, { advice });
}
