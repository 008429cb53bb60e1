import { structuredPatch, type StructuredPatchHunk } from 'diff';
import { t } from '../../i18n';

const CONTEXT_LINES = 2;
const MOST_EDITS = 1000;
const MOST_LINES = 60;

/** Short enough to read: a long patch ends with the number of lines left out. */
export function patchOf(before = '', after = ''): string[] | undefined {
  const ended = (text: string): string => (text === '' || text.endsWith('\n') ? text : `${text}\n`);
  const [old, now] = [ended(before), ended(after)];
  if (old === now) return undefined;
  const options = { context: CONTEXT_LINES, maxEditLength: MOST_EDITS };
  const hunks = structuredPatch('', '', old, now, '', '', options)?.hunks ?? [oneHunk(old, now)];
  const lines = hunks.flatMap((hunk) => [
    `@@ -${hunk.oldStart},${hunk.oldLines} +${hunk.newStart},${hunk.newLines} @@`,
    ...hunk.lines,
  ]);
  const shown = lines.slice(0, MOST_LINES).map((line) => line.replace(/\r$/, ''));
  const rest = lines.length - shown.length;
  return rest > 0 ? [...shown, `@@ ${t('lines not shown: {0}', rest)} @@`] : shown;
}

/** For texts too far apart to compare: all from the first line that differs to the last. */
function oneHunk(before: string, after: string): StructuredPatchHunk {
  const [old, now] = [before.split('\n'), after.split('\n')];
  let same = 0;
  while (same < old.length - 1 && old[same] === now[same]) same++;
  while (Math.min(old.length, now.length) > same && old.at(-1) === now.at(-1)) {
    old.pop();
    now.pop();
  }
  const [removed, added] = [old.slice(same), now.slice(same)];
  const lines = [...removed.map((line) => `-${line}`), ...added.map((line) => `+${line}`)];
  const start = same + 1;
  return {
    oldStart: start,
    oldLines: removed.length,
    newStart: start,
    newLines: added.length,
    lines,
  };
}
