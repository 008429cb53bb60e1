import { fixesOf } from '../../model/finding';
import { pointOf } from '../places';
import { isFixable, regionOf, type Results } from '../results';
import { toJson } from '../terminal';

export function json(results: Results): string {
  const { files, findings, summary, unchecked, notModelled, baseline } = results;
  return toJson({
    findings: findings.map((finding) => ({
      rule: finding.rule,
      severity: finding.severity,
      message: finding.message,
      ...regionOf(files, finding.at),
      harnesses: finding.harnesses,
      fixable: isFixable(finding),
      fixes: fixesOf(finding).map(({ title, safe }) => ({ title, safe })),
      related: finding.related.map(({ at, label }) => ({ ...pointOf(files, at), message: label })),
    })),
    summary,
    unchecked,
    notModelled,
    baseline,
  });
}
