import { diffLines } from 'diff';
import type { TextEdit } from '../../model/cause';

/** Line by line, so that a preview shows only what changes. */
export function editsBetween(path: string, before: string, after: string): TextEdit[] {
  const edits: TextEdit[] = [];
  let start = 0;
  for (const { added, removed, value } of diffLines(before, after)) {
    const end = start + (added ? 0 : value.length);
    const last = edits.at(-1)?.end === start ? edits.at(-1) : undefined;
    const text = added ? value : '';
    if (last && (added || removed))
      edits[edits.length - 1] = { ...last, end, text: last.text + text };
    else if (added || removed) edits.push({ path, start, end, text });
    start = end;
  }
  return edits;
}
