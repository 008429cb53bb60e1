// What a report holds that others will read: a baseline, SARIF, or annotations on a pull request.
import { withoutHome } from '../../engine/privacy';
import type { Project } from '../../engine/project';
import type { Finding } from '../../model/finding';
import { findingsOf } from './findings';

/** Those of a file's findings that a machine without the user's home has too, in its words. */
export function sharedFindingsOf(project: Project, path: string): readonly Finding[] {
  const findings = findingsOf(project, path);
  const homeless = findings.length > 0 ? withoutHome(project) : project;
  if (homeless === project) return findings;
  if (!homeless.files.exists(path) && !homeless.files.isLink(path)) return [];
  const keyOf = ({ rule, at }: Finding): string => `${rule} ${at.start}`;
  const known = new Set(findings.map(keyOf));
  return findingsOf(homeless, path).filter((finding) => known.has(keyOf(finding)));
}
