import type { Files } from '../../files/files';
import type { Fix } from '../../model/cause';
import { fixesOf } from '../../model/finding';
import { pointOf } from '../places';
import { isFixable, regionOf, type Results } from '../results';
import { toJson } from '../terminal';

export function json(results: Results): string {
  const { files, findings, summary, unchecked, notModelled, baseline, since } = results;
  return toJson({
    findings: findings.map((finding) => ({
      rule: finding.rule,
      severity: finding.severity,
      message: finding.message,
      ...regionOf(files, finding.at),
      harnesses: finding.harnesses,
      fixable: isFixable(finding),
      fixes: fixesOf(finding).map((fix) => fixInJson(files, fix)),
      related: finding.related.map(({ at, label }) => ({ ...pointOf(files, at), message: label })),
    })),
    summary,
    unchecked,
    notModelled,
    baseline,
    since,
  });
}

function fixInJson(files: Files, { title, safe, edits, move, removeBom }: Fix): object {
  const creates = [...new Set(edits.map(({ path }) => path))].filter((path) => !files.exists(path));
  return {
    title,
    safe,
    edits: edits.map((edit) => ({ ...regionOf(files, edit), text: edit.text })),
    creates: creates.length > 0 ? creates : undefined,
    move,
    removeBom,
  };
}
