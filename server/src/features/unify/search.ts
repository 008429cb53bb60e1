// Tries the layouts of one group on the assemblies, and takes the best.
import { cached } from '../../cached';
import { sum } from '../../lists';
import type { Harness } from '../../model/harness';
import type { Draft } from './draft';
import { faultsOf, isHarmed, isLoss, type Fault } from './faults';
import { Way, type Arrival, type Context, type Group, type Layout } from './group';

/** Nothing unless one is better than the draft as it is. None may harm a harness in `watched` either. */
export function bestLayout(
  { draft, harnesses, readers }: Context,
  group: Group,
  watched: readonly Group[],
): Layout | undefined {
  const arrivalsIn = cached(({ project }: Draft) =>
    cached((harness: Harness): Arrival => group.arrival(project, harness)),
  );
  const faultsIn = (layout: Layout, among = harnesses): Fault[] =>
    among.flatMap((each) => faultsOf(group, arrivalsIn(layout.draft)(each), layout.source));
  const faultScore = (layout: Layout, among = harnesses): number[] => {
    const faults = faultsIn(layout, among);
    const counted = (some: Fault[]): number => sum(some.map(({ count }) => count));
    return [
      counted(faults.filter(isLoss)),
      counted(faults.filter((fault) => !isLoss(fault))),
      faults.filter(({ code }) => code === 'missing').length,
      Number(layout.isScattered),
    ];
  };
  // A second line in one harness's list costs less than a skill that another lacks.
  const guarded = group.kind === 'skill' ? 1 : 2;
  const harms = (before: Layout, after: Layout): boolean =>
    readers.some((each) =>
      isHarmed(group, arrivalsIn(before.draft)(each), arrivalsIn(after.draft)(each)),
    ) ||
    harnesses.some((each) => {
      const scoreIn = (layout: Layout): number[] => faultScore(layout, [each]).slice(0, guarded);
      const isEarlyIn = (layout: Layout): boolean =>
        group.kind === 'rule' && faultsIn(layout, [each]).some(({ code }) => code === 'early');
      return (
        compare(scoreIn(after), scoreIn(before)) > 0 || (isEarlyIn(after) && !isEarlyIn(before))
      );
    });
  const harmsOthers = (after: Layout): boolean =>
    watched.some((other) => isHarmedIn(other, readers, draft, after.draft));

  /** With the best route to this harness, if any helps. */
  function reaching(layout: Layout, harness: Harness, worstWay: Way): Layout {
    let best = layout;
    const isServed = (): boolean => !faultsIn(best, [harness]).some(mayBeRouted);
    for (const { way, edits, note } of isServed() ? [] : group.routes(layout, harness)) {
      if (way > worstWay || isServed()) break;
      const next: Layout = {
        ...layout,
        draft: layout.draft.with(edits),
        // A pointer is the same in each layout, and would hide how they differ.
        way: way === Way.pointer ? layout.way : (Math.max(layout.way, way) as Way),
        notes: [...layout.notes, note],
      };
      const helps = compare(faultScore(next, [harness]), faultScore(best, [harness])) < 0;
      if (helps && !harms(layout, next) && !harmsOthers(next)) best = next;
    }
    return best;
  }
  const mayBeRouted = ({ code }: Fault): boolean =>
    code !== 'twice' && (code !== 'early' || group.kind === 'rule');
  const scoreOf = (layout: Layout): number[] => [
    ...faultScore(layout),
    layout.way,
    [...layout.draft.edits].filter(([path, edit]) => draft.edits.get(path) !== edit).length,
  ];

  let [present, best]: (Layout | undefined)[] = [];
  for (const start of group.layouts(draft)) {
    present ??= start;
    const isPerfect: boolean = !faultScore(best ?? present).some(Boolean);
    if (isPerfect && !best) break;
    const worstWay: Way = isPerfect && best ? best.way : Way.takesOwnText;
    if (start.way > worstWay) continue;
    const layout: Layout = harnesses.reduce(
      (each, harness) => reaching(each, harness, worstWay),
      start,
    );
    const isBetter =
      compare(faultScore(layout), faultScore(present)) < 0 &&
      (!best || compare(scoreOf(layout), scoreOf(best)) < 0);
    if (isBetter && !harms(present, layout) && !harmsOthers(layout)) best = layout;
  }
  return best;
}

export function isHarmedIn(
  group: Group,
  harnesses: readonly Harness[],
  before: Draft,
  after: Draft,
): boolean {
  return harnesses.some((harness) =>
    [undefined, ...(group.startsBelow ?? [])].some((cwd) => {
      const arrivalIn = ({ project }: Draft): Arrival => group.arrival(project, harness, cwd);
      return isHarmed(group, arrivalIn(before), arrivalIn(after));
    }),
  );
}

function compare(a: readonly number[], b: readonly number[]): number {
  return a.map((each, index) => each - (b[index] ?? 0)).find(Boolean) ?? 0;
}
