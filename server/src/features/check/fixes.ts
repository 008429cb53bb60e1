import type { Fix, TextEdit } from '../../model/cause';
import type { Finding } from '../../model/finding';

/** One fix can uncover the next: a name is read only once the YAML parses. */
export const MOST_FIX_PASSES = 10;

export interface SafeFixes {
  /** In order, and apart. */
  readonly edits: readonly TextEdit[];
  readonly removeBom: boolean;
  /** How many findings they settle. */
  readonly count: number;
}

/** The safe fixes of one file's findings. One that overlaps another waits for the next pass. */
export function safeFixesOf(findings: readonly Finding[]): SafeFixes {
  return fixesOf(findings, ({ safe }) => safe);
}

/** The first fix of each finding of one rule, safe or not, for a person to review. */
export function fixesForRule(findings: readonly Finding[], rule: string): SafeFixes {
  return fixesOf(
    findings.filter((finding) => finding.rule === rule),
    () => true,
  );
}

function fixesOf(findings: readonly Finding[], takes: (fix: Fix) => boolean): SafeFixes {
  const taken: Fix[] = [];
  const edits: TextEdit[] = [];
  for (const { fixes, at } of findings) {
    const fix = fixes.find((each) => takes(each) && !each.move);
    const isBlocked = (edit: TextEdit): boolean =>
      edit.path !== at.path ||
      edits.some(({ start, end }) => edit.start <= end && start <= edit.end);
    if (!fix || fix.edits.some(isBlocked)) continue;
    taken.push(fix);
    edits.push(...fix.edits);
  }
  return {
    edits: edits.sort((a, b) => a.start - b.start),
    removeBom: taken.some((fix) => fix.removeBom),
    count: taken.length,
  };
}

export function applyEdits(text: string, edits: readonly TextEdit[]): string {
  let result = '';
  let kept = 0;
  for (const edit of edits.toSorted((a, b) => a.start - b.start)) {
    result += text.slice(kept, edit.start) + edit.text;
    kept = edit.end;
  }
  return result + text.slice(kept);
}
