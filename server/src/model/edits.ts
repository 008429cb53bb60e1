import type { TextEdit } from './cause';

export function applyEdits(text: string, edits: readonly TextEdit[]): string {
  let result = '';
  let kept = 0;
  for (const edit of edits.toSorted((a, b) => a.start - b.start)) {
    result += text.slice(kept, edit.start) + edit.text;
    kept = edit.end;
  }
  return result + text.slice(kept);
}
