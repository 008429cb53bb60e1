// Turns the harnesses' causes into reports: one for each cause, however many harnesses it affects.
import type { SourceFile } from '../../files/source-file';
import { joined, together } from '../../i18n';
import { distinctBy, groupBy } from '../../lists';
import { SEVERITIES, type Cause, type CauseCode, type Fix } from '../../model/cause';
import type { Report } from '../../model/finding';
import { explanationOf, idsOf, type Loss } from '../../model/run';

export function withFixes(report: Report, fixes: readonly Fix[]): Report {
  return { ...report, fixes: [...(report.fixes ?? []), ...fixes] };
}

/** For a report that marks the text that is lost. Its size is the same with any line ends. */
export function withSize(file: SourceFile | undefined, report: Report): Report {
  const lost = file?.text.slice(report.at.start, report.at.end) ?? '';
  return { ...report, size: Buffer.byteLength(lost.replaceAll('\r\n', '\n')) };
}

/** With `byPlace`, causes that start at one place are one finding, even with different reasons. */
export function reportsOf(
  losses: readonly Loss[],
  code: CauseCode,
  { byPlace = false } = {},
): Report[] {
  const own = losses.filter(({ cause }) => cause.code === code);
  const keyOf = ({ cause }: Loss): string => `${cause.at.start} ${byPlace ? '' : cause.reason.key}`;
  return groupBy(own, keyOf).map(merge);
}

function merge(group: readonly Loss[]): Report {
  // A harness meets the same cause from many folders. Its first meeting speaks for the rest.
  const losses = distinctBy(group, ({ harness }) => harness);
  const rank = ({ cause }: Loss): number => SEVERITIES.indexOf(cause.severity);
  const worstFirst = losses.toSorted((a, b) => rank(a) - rank(b));
  const { at, severity } = worstFirst[0]?.cause as Cause;
  const causes = group.map(({ cause }) => cause);
  const explanations = groupBy(worstFirst, ({ cause }) => cause.reason.key).map(explanationOf);
  const sizes = causes.flatMap(({ size }) => size ?? []);
  return {
    at,
    size: sizes.length > 0 ? sizes.reduce((a, b) => Math.max(a, b)) : undefined,
    severity,
    message: joined(
      together(explanations),
      worstFirst.find(({ cause }) => cause.advice)?.cause.advice,
    ),
    harnesses: idsOf(losses),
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
