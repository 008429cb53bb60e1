import type { Project } from '../engine/project';
import { findingsOf } from '../features/check/findings';
import { safeFixesOf } from '../features/check/fixes';
import type { Files } from '../files/files';
import type { Location } from '../files/source-file';
import type { Severity } from '../model/cause';
import type { Finding } from '../model/finding';
import { pointOf } from './workspace';

/** What one run of `check` found. Every format is a function of this. */
export interface Results {
  readonly files: Files;
  readonly findings: readonly Finding[];
  readonly summary: Summary;
}

export interface Summary {
  readonly files: number;
  readonly errors: number;
  readonly warnings: number;
  readonly infos: number;
}

/** Lines and columns count from 1, and the end is just past the last character. */
export interface Region {
  readonly path: string;
  readonly line: number;
  readonly column: number;
  readonly endLine: number;
  readonly endColumn: number;
}

export function resultsOf(files: Files, checked: ReadonlyMap<string, Project>): Results {
  const findings = [...checked].flatMap(([path, project]) => findingsOf(project, path));
  const count = (severity: Severity): number =>
    findings.filter((finding) => finding.severity === severity).length;
  const summary = {
    files: checked.size,
    errors: count('error'),
    warnings: count('warning'),
    infos: count('info'),
  };
  return { files, findings, summary };
}

export function regionOf(files: Files, at: Location): Region {
  const end = pointOf(files, { path: at.path, start: at.end });
  const { path, line, column } = pointOf(files, at);
  return { path, line, column, endLine: end.line, endColumn: end.column };
}

/** Whether `--fix` settles it. */
export function isFixable(finding: Finding): boolean {
  return safeFixesOf([finding]).count > 0;
}
