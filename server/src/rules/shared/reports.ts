// Turns the harnesses' causes into reports: one for each cause, however many harnesses it hits.
import type { SourceFile } from '../../files/source-file';
import { joined, type Message } from '../../i18n';
import { distinctBy, groupBy } from '../../lists';
import { SEVERITIES, type Cause, type CauseCode, type Fix } from '../../model/cause';
import type { Report } from '../../model/finding';
import { explanationOf, idsOf, type Hit } from '../../model/run';

export interface Grouping {
  /** Whether causes that start at one place are one finding, even with different reasons. */
  readonly byPlace?: boolean;
  /** The effect in one harness, given all its hits at the place. */
  readonly effectOf?: (hits: readonly Hit[]) => Message | undefined;
}

export function withFixes(report: Report, fixes: readonly Fix[]): Report {
  return { ...report, fixes: [...(report.fixes ?? []), ...fixes] };
}

/** For a report that marks the text that is lost. Its size is the same with any line ends. */
export function withSize(file: SourceFile | undefined, report: Report): Report {
  const lost = file?.text.slice(report.at.start, report.at.end) ?? '';
  return { ...report, size: Buffer.byteLength(lost.replaceAll('\r\n', '\n')) };
}

export function reportsOf(hits: readonly Hit[], code: CauseCode, how: Grouping = {}): Report[] {
  const own = hits.filter(({ cause }) => cause.code === code);
  if (own.length === 0) return [];
  const keyOf = ({ cause }: Hit): string =>
    `${cause.at.start} ${how.byPlace ? '' : cause.reason.key}`;
  return groupBy(own, keyOf).map((group) => merge(group, how));
}

function merge(group: readonly Hit[], { effectOf }: Grouping): Report {
  // A harness meets the same cause from many folders. Its first meeting speaks for the rest.
  const hits = groupBy(group, ({ harness }) => harness).map((same) => {
    const [hit] = same;
    return { ...hit, cause: { ...hit.cause, effect: effectOf?.(same) ?? hit.cause.effect } };
  });
  const rank = ({ cause }: Hit): number => SEVERITIES.indexOf(cause.severity);
  const worstFirst = hits.toSorted((a, b) => rank(a) - rank(b));
  const { at, severity } = worstFirst[0]?.cause as Cause;
  const causes = group.map(({ cause }) => cause);
  const explanations = groupBy(worstFirst, ({ cause }) => cause.reason.key).map(explanationOf);
  const sizes = causes.flatMap(({ size }) => size ?? []);
  return {
    at,
    size: sizes.length > 0 ? sizes.reduce((a, b) => Math.max(a, b)) : undefined,
    severity,
    message: joined(...explanations, worstFirst.find(({ cause }) => cause.advice)?.cause.advice),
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
