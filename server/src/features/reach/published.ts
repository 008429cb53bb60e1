// A publisher's one question: which skills load, whole, in which harness, and what is to be mended first?
import type { Reach } from '../../engine';
import type { Location } from '../../files/source-file';
import { listOf, t } from '../../i18n';
import { groupBy, type Group } from '../../lists';
import type { Status } from '../../model/assembly';
import type { Tally } from '../../protocol';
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

type Outcome = 'whole' | 'nameOnly' | 'cut' | 'lost' | 'other';

export interface Fault {
  /** "3 skills in dsh and Codex". */
  readonly extent: string;
  readonly reason: string;
  /** In the first of those skills. */
  readonly at: Location;
}

export interface Published {
  readonly skills: number;
  readonly tallies: readonly Tally[];
  readonly faults: readonly Fault[];
}

export function isPublished({ kind, harnesses }: FileReach): boolean {
  return kind === 'skill' && harnesses.some(({ asInstalled }) => asInstalled);
}

export function isLoss(reach: Reach): boolean {
  return ['cut', 'lost'].includes(outcomeOf(reach));
}

function outcomeOf({ status, isCutLater, isNameOnly, asInstalled }: Reach): Outcome {
  // The harness has no place to install it in.
  if (status === 'unseen' && !asInstalled) return 'other';
  if (status === 'truncated' || (status === 'loaded' && isCutLater)) return 'cut';
  if (isNameOnly) return 'nameOnly';
  if (status === 'loaded' || status === 'duplicate') return 'whole';
  return WORST_FIRST.includes(status) ? 'lost' : 'other';
}

/** Nothing for a project that publishes no skill. */
export function publishedOf(rows: readonly FileReach[]): Published | undefined {
  const skills = rows.filter(isPublished);
  if (skills.length === 0) return undefined;
  const answers = skills.flatMap(({ path, harnesses }) =>
    harnesses.map((reach) => ({ path, ...reach })),
  );
  const byHarness = groupBy(
    answers.filter(isLoss),
    ({ harness, reason }) => `${harness.id} ${reason.id}`,
  );
  // Harnesses share a fault only where they say the same of it: each has limits of its own.
  const faults = groupBy(byHarness, ([{ path, reason }]) => `${path} ${reason.key}`)
    .map((groups) => {
      const same = groups.flat();
      const count = new Set(same.map(({ path }) => path)).size;
      const titles = listOf([...new Set(same.map(({ harness }) => harness.title))]);
      const { status, reason, cause } = groups[0][0];
      return {
        applies: Number(same.some(({ applies }) => applies)),
        rank: WORST_FIRST.indexOf(status),
        count,
        fault: {
          extent: t('{0} in {1}', t('{0} skills', count), titles),
          reason: String(reason),
          at: cause.at,
        },
      };
    })
    .sort((a, b) => b.applies - a.applies || a.rank - b.rank || b.count - a.count);
  return {
    skills: skills.length,
    tallies: groupBy(answers, ({ harness }) => harness).map(tallyOf),
    faults: faults.slice(0, MOST_FAULTS).map(({ fault }) => fault),
  };
}

function tallyOf(answers: Group<Reach>): Tally {
  const counts = { whole: 0, nameOnly: 0, cut: 0, lost: 0, other: 0 };
  for (const reach of answers) counts[outcomeOf(reach)]++;
  const words = [
    (counts.whole > 0 || counts.nameOnly === 0) && t('{0} whole', counts.whole),
    counts.nameOnly > 0 && t('{0} by name only', counts.nameOnly),
    counts.cut > 0 && t('{0} cut', counts.cut),
    counts.lost > 0 && t('{0} lost', counts.lost),
    counts.other > 0 && t('{0} off or unknown', counts.other),
  ];
  return { title: answers[0].harness.title, ...counts, text: words.filter(Boolean).join(' · ') };
}
