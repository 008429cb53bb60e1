import type { Fix, TextEdit } from '../../model/cause';
import { fixesOf, type Finding } from '../../model/finding';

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
  const edits: TextEdit[] = [];
  const taken = findings.flatMap(({ fixes, at }) => {
    const fix = fixes.find(({ safe, move }) => safe && !move);
    if (!fix || fix.edits.some(({ path }) => path !== at.path) || overlap(fix.edits, edits))
      return [];
    edits.push(...fix.edits);
    return fix;
  });
  return {
    edits: edits.sort((a, b) => a.start - b.start),
    removeBom: taken.some((fix) => fix.removeBom),
    count: taken.length,
  };
}

/** The first fix that moves nothing, safe or not, and any that would put other text in its place. */
export function candidatesOf(finding: Finding): Fix[] {
  const [first, ...others] = fixesOf(finding).filter(({ move }) => !move);
  if (!first) return [];
  return [first, ...(first.safe ? [] : others.filter(({ edits }) => overlap(edits, first.edits)))];
}

export function overlap(some: readonly TextEdit[], others: readonly TextEdit[]): boolean {
  return some.some((edit) =>
    others.some(
      ({ path, start, end }) => edit.start <= end && start <= edit.end && path === edit.path,
    ),
  );
}
