import type { Accepted } from '../features/check/baseline';
import { safeFixesOf } from '../features/check/fixes';
import { uncheckedInWords } from '../features/check/unchecked';
import type { Files } from '../files/files';
import type { Location } from '../files/source-file';
import type { Severity } from '../model/cause';
import type { Finding, Unchecked } from '../model/finding';
import { fromHere, pointOf, type Point } from './places';

/** What one run of `check` found. Every format is a function of this. */
export interface Results {
  readonly files: Files;
  readonly findings: readonly Finding[];
  readonly summary: Summary;
  readonly unchecked: readonly Unchecked[];
  /** The files of agent programs that are not modelled. */
  readonly notModelled: readonly { readonly path: string; readonly tool: string }[];
  readonly baseline?: { readonly accepted: number; readonly removable: readonly Accepted[] };
  /** The revision whose findings are left out. */
  readonly since?: string;
  /** Set where the user has asked for some findings only, so that none is folded away. */
  readonly isFiltered?: boolean;
}

export interface Summary {
  readonly files: number;
  readonly errors: number;
  readonly warnings: number;
  readonly infos: number;
}

/** The end is just past the last character. */
export interface Region extends Point {
  readonly endLine: number;
  readonly endColumn: number;
}

export function summaryOf(files: number, findings: readonly Finding[]): Summary {
  const count = (severity: Severity): number =>
    findings.filter((finding) => finding.severity === severity).length;
  return { files, errors: count('error'), warnings: count('warning'), infos: count('info') };
}

export function regionOf(files: Files, at: Location): Region {
  const end = pointOf(files, { path: at.path, start: at.end });
  return { ...pointOf(files, at), endLine: end.line, endColumn: end.column };
}

/** Whether `--fix` settles it. */
export function isFixable(finding: Finding): boolean {
  return safeFixesOf([finding]).count > 0;
}

/** Empty where everything was checked. */
export function uncheckedLine({ unchecked }: Results): string {
  return uncheckedInWords(unchecked, fromHere);
}
