// The rows of the prompt: which parts stand alone, and which fold into a group.
import type { ChannelId, PartView, PreviewHeader } from '../../../server/src/protocol';

export interface Placed {
  readonly channel: ChannelId;
  readonly part: PartView;
}

/** Neighbouring parts that take one row until it is unfolded. */
export interface Group {
  readonly key: string;
  readonly members: readonly Placed[];
  readonly isOpen: boolean;
}

export type Row = Placed | Group;

/** Rows under one channel's heading. Groups that stand between two channels have none. */
export interface Section {
  readonly channel?: ChannelId;
  readonly rows: Row[];
}

export function isGroupKey(key: string): boolean {
  return key.startsWith('group ');
}

/** A skill with a cut description counts. A section or a skill that is off is as it was meant. */
export function isLoss({ status, isLater, isVendors, passages }: PartView): boolean {
  if (isLater || isVendors || status === 'disabled' || status === 'not-modelled') return false;
  return status !== 'loaded' || passages.some(({ role }) => role === 'cut');
}

/** Vendor text whose size is not known. */
export function isUncounted({ isSent, bytes }: PartView): boolean {
  return isSent && bytes === undefined;
}

/**
 * Vendor text folds. So does all that stands around a skill or a subagent, and all that stands
 * above any other open file, except the sections that the user has written.
 */
export function sectionsOf(
  all: readonly Placed[],
  { own, isEntry }: Pick<PreviewHeader, 'own' | 'isEntry'>,
  isOpen: (key: string, members: readonly Placed[]) => boolean,
): Section[] {
  const keys = new Set(own);
  const isOwn = ({ part }: Placed): boolean => keys.has(part.key);
  const first = all.findIndex(isOwn);
  const others =
    isEntry && first >= 0
      ? all.filter((each) => !isOwn(each))
      : all
          .slice(0, Math.max(0, first))
          .filter(({ part }) => part.kind !== 'section' || !part.isSent);
  const inTheWay = new Set(others);
  const isVendors = ({ part }: Placed): boolean => !!part.isVendors;
  const isInTheWay = (each: Placed): boolean => isVendors(each) || inTheWay.has(each);

  const rowsOf = (some: readonly Placed[], folds: typeof isOwn, depth: number): Row[] =>
    adjacent(some, folds).flatMap((members): Row[] => {
      const [first] = members;
      if (!first || !folds(first)) return members;
      const key = `group ${depth} ${first.part.key}`;
      const group = { key, members, isOpen: isOpen(key, members) };
      if (!group.isOpen) return [group];
      return [
        group,
        ...(members.every(isVendors) ? members : rowsOf(members, isVendors, depth + 1)),
      ];
    });
  return inSections(rowsOf(all, isInTheWay, 0));
}

function inSections(rows: readonly Row[]): Section[] {
  const channelAt = (index: number, step: number): ChannelId | undefined => {
    const row = rows[index];
    return row && ('part' in row ? row.channel : channelAt(index + step, step));
  };
  const placed = rows.map((row, index) => {
    const channel = channelAt(index, -1);
    return { row, channel: channel === channelAt(index, 1) ? channel : undefined };
  });
  return adjacent(placed, ({ channel }) => channel).map((same) => ({
    channel: same[0]?.channel,
    rows: same.map(({ row }) => row),
  }));
}

/** Splits a list wherever the key changes. */
function adjacent<T>(items: readonly T[], keyOf: (item: T) => unknown): T[][] {
  const lists: T[][] = [];
  let last: unknown;
  for (const item of items) {
    const key = keyOf(item);
    if (lists.length === 0 || key !== last) lists.push([]);
    lists.at(-1)?.push(item);
    last = key;
  }
  return lists;
}
