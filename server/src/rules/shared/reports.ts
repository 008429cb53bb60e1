// Turns the harnesses' causes into reports: one for each cause, however many harnesses it hits.
import type { Cause, CauseCode, Fix, Severity } from '../../model/cause';
import { display } from '../../files/paths';
import type { Location } from '../../files/source-file';
import { PROMPT } from '../../harnesses';
import type { Assembler } from '../../model/harness';
import { listOf, sentences, t } from '../../i18n';
import { distinctBy } from '../../lists';
import type { Hit, Report, RuleContext, Run } from '../rule';

const WORST_FIRST: readonly Severity[] = ['error', 'warning', 'info'];

export interface Grouping {
  /** Whether causes that start at one place are one finding, even with different reasons. */
  readonly byPlace?: boolean;
  /** The effect in one harness, given all its hits at the place. */
  readonly effectOf?: (hits: readonly Hit[]) => string | undefined;
}

export function groupBy<T, K>(items: readonly T[], keyOf: (item: T) => K): T[][] {
  const groups = new Map<K, T[]>();
  for (const item of items) {
    const group = groups.get(keyOf(item));
    if (group) group.push(item);
    else groups.set(keyOf(item), [item]);
  }
  return [...groups.values()];
}

function harnessesOf(runs: readonly Run[]): Assembler[] {
  return [...new Set(runs.map(({ harness }) => harness))];
}

export function idsOf(runs: readonly Run[]): string[] {
  return harnessesOf(runs).map(({ id }) => id);
}

/** "dsh and Codex". */
export function titlesOf(runs: readonly Run[]): string {
  return listOf(harnessesOf(runs).map(({ title }) => title));
}

export function replacing(title: string, at: Location, text: string, safe = false): Fix {
  return { title, safe, edits: [{ ...at, text }] };
}

/** Nothing where another file or folder stands in the way. */
export function moving(context: RuleContext, from: string, to: string): Fix[] {
  const { files } = context;
  if ((files.exists(to) || files.isLink(to)) && files.key(from) !== files.key(to)) return [];
  const title = t('Move to `{0}`', display(to, context));
  return [{ title, safe: false, edits: [], move: { from, to } }];
}

export function withFixes(report: Report, fixes: readonly Fix[]): Report {
  return { ...report, fixes: [...(report.fixes ?? []), ...fixes] };
}

export function reportsOf(hits: readonly Hit[], code: CauseCode, how: Grouping = {}): Report[] {
  const own = hits.filter(({ cause }) => cause.code === code);
  if (own.length === 0) return [];
  const keyOf = ({ cause }: Hit): string => `${cause.at.start} ${how.byPlace ? '' : cause.reason}`;
  return groupBy(own, keyOf).map((group) => merge(group, how));
}

function merge(group: readonly Hit[], { effectOf }: Grouping): Report {
  // A harness meets the same cause from many folders. Its first meeting speaks for the rest.
  const hits = groupBy(group, ({ harness }) => harness).flatMap((same) =>
    same.slice(0, 1).map((hit) => ({
      ...hit,
      cause: { ...hit.cause, effect: effectOf?.(same) ?? hit.cause.effect },
    })),
  );
  const rank = ({ cause }: Hit): number => WORST_FIRST.indexOf(cause.severity);
  const worstFirst = hits.toSorted((a, b) => rank(a) - rank(b));
  const { at, severity } = worstFirst[0]?.cause as Cause;
  const causes = group.map(({ cause }) => cause);
  const explanations = groupBy(worstFirst, ({ cause }) => cause.reason).map(explain);
  return {
    at,
    severity,
    message: sentences(...explanations, worstFirst.find(({ cause }) => cause.advice)?.cause.advice),
    harnesses: idsOf(hits),
    related: distinctBy(
      causes.flatMap(({ related = [] }) => related),
      (link) => `${link.at.path}\n${link.at.start}`,
    ),
    fixes: distinctBy(
      causes.flatMap(({ fixes = [] }) => fixes),
      ({ title }) => title,
    ),
  };
}

/** Who will do what, then the reason that they share. */
function explain(hits: readonly Hit[]): string {
  const effects = groupBy(hits, ({ cause }) => cause.effect).map((same) => {
    const { cause, harness } = same[0] as Hit;
    const who = harness === PROMPT ? 'Preamble' : titlesOf(same);
    return cause.effect && t('{0} will {1}.', who, cause.effect);
  });
  return sentences(...effects, hits[0]?.cause.reason);
}
