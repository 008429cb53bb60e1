// A publisher's one question: which skills load, whole, in which harness, and what is to be mended first?
import type { Reach } from '../../engine';
import { listOf, t } from '../../i18n';
import { groupBy } from '../../lists';
import type { Status } from '../../model/assembly';
import type { FileReach } from '.';

const WORST_FIRST: readonly Status[] = [
  'dropped',
  'unseen',
  'overridden',
  'omitted',
  'truncated',
  'loaded',
];
const MOST_FAULTS = 3;

export interface Tally {
  readonly harness: Reach['harness'];
  readonly whole: number;
  readonly cut: number;
  readonly lost: number;
  /** Switched off, on demand or not modelled. */
  readonly other: number;
}

export interface Fault {
  /** "3 skills in dsh and Codex". */
  readonly extent: string;
  readonly reason: string;
  readonly first: Reach['cause'];
}

export interface Published {
  readonly skills: number;
  readonly tallies: readonly Tally[];
  readonly faults: readonly Fault[];
}

export function isPublished({ kind, harnesses }: FileReach): boolean {
  return kind === 'skill' && harnesses.some(({ asInstalled }) => asInstalled);
}

export function outcomeOf({
  status,
  isCutLater,
  asInstalled,
}: Reach): 'whole' | 'cut' | 'lost' | 'other' {
  // The harness has no place to install it in.
  if (status === 'unseen' && !asInstalled) return 'other';
  if (status === 'truncated' || (status === 'loaded' && isCutLater)) return 'cut';
  if (status === 'loaded' || status === 'duplicate') return 'whole';
  return WORST_FIRST.includes(status) ? 'lost' : 'other';
}

/** Nothing for a project that publishes no skill. */
export function publishedOf(rows: readonly FileReach[]): Published | undefined {
  const skills = rows.filter(isPublished);
  if (skills.length === 0) return undefined;
  const answers = skills.flatMap(({ path, harnesses }) =>
    harnesses.map((reach) => ({ path, reach, outcome: outcomeOf(reach) })),
  );
  const tallies = groupBy(answers, ({ reach }) => reach.harness).map((same) => {
    const count = (wanted: string): number =>
      same.filter(({ outcome }) => outcome === wanted).length;
    return {
      harness: same[0].reach.harness,
      whole: count('whole'),
      cut: count('cut'),
      lost: count('lost'),
      other: count('other'),
    };
  });
  const byHarness = groupBy(
    answers.filter(({ outcome }) => outcome === 'cut' || outcome === 'lost'),
    ({ reach }) => `${reach.harness.id} ${reach.reason.id}`,
  );
  // Harnesses share a fault only where they say the same of it: each has limits of its own.
  const faults = groupBy(byHarness, ([{ path, reach }]) => `${path} ${reach.reason.key}`).map(
    (groups) => {
      const same = groups.flat();
      const count = new Set(same.map(({ path }) => path)).size;
      const titles = listOf([...new Set(same.map(({ reach }) => reach.harness.title))]);
      const isAside = !same.some(({ reach }) => reach.applies);
      const { status, reason, cause } = groups[0][0].reach;
      return {
        rank: [Number(isAside), WORST_FIRST.indexOf(status), -count],
        fault: {
          extent: t('{0} in {1}', t('{0} skills', count), titles),
          reason: String(reason),
          first: cause,
        },
      };
    },
  );
  faults.sort(
    (a, b) => a.rank.map((each, index) => each - (b.rank[index] ?? 0)).find(Boolean) ?? 0,
  );
  return {
    skills: skills.length,
    tallies,
    faults: faults.slice(0, MOST_FAULTS).map(({ fault }) => fault),
  };
}

export function tallyInWords({ whole, cut, lost, other }: Tally): string {
  return [
    t('{0} whole', whole),
    cut > 0 && t('{0} cut', cut),
    lost > 0 && t('{0} lost', lost),
    other > 0 && t('{0} off or unknown', other),
  ]
    .filter(Boolean)
    .join(' · ');
}
