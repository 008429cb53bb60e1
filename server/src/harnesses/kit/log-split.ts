// For a log that joins instruction files without naming them. Today's files show where each one ends.
import type { LoggedFile, SentFile } from '../../model/log';

const JOINT = '\n\n';

/** Files that are as they were anchor the rest: what lies between two belongs to those between. */
export function splitJoined(text: string, now: readonly SentFile[]): LoggedFile[] {
  const found: LoggedFile[] = [];
  let cursor = 0;
  let unplaced: SentFile[] = [];
  for (const file of now) {
    const whole = file.text + file.rest;
    const isCutAlike = file.text !== '' && file.rest !== '' && text.endsWith(file.text);
    let start = indexOfWhole(text, whole, cursor);
    const isWhole = start >= 0;
    if (!isWhole && isCutAlike) start = text.length - file.text.length;
    if (start < cursor || !(start === 0 || text.endsWith(JOINT, start))) {
      unplaced.push(file);
      continue;
    }
    const end = start + (isWhole ? whole : file.text).length;
    const gap = text.slice(cursor, Math.max(cursor, start - JOINT.length));
    // A file ends with a newline, so a gap without one is most likely this file's old opening.
    if (unplaced.length === 0 && gap !== '' && !gap.endsWith('\n')) start = cursor;
    else found.push(...share(gap, unplaced));
    const status = isWhole ? 'loaded' : 'truncated';
    found.push({ standsFor: file.path, text: text.slice(start, end), status });
    cursor = end + JOINT.length;
    unplaced = [];
  }
  const tail = share(text.slice(cursor), unplaced);
  // Only the last file can have been cut.
  const last = tail.pop();
  return [...found, ...tail, ...(last ? [{ ...last, status: 'unknown' as const }] : [])];
}

function indexOfWhole(text: string, file: string, from: number): number {
  const padded = JOINT + text.slice(from) + JOINT;
  const index = from > text.length ? -1 : padded.indexOf(JOINT + file + JOINT);
  return index < 0 ? -1 : from + index;
}

/** Deals a stretch out among files that have all changed. With no file, it stays nameless. */
function share(stretch: string, files: readonly SentFile[]): LoggedFile[] {
  if (stretch === '') return [];
  const [first, ...others] = files;
  const next = others[0];
  if (!first || !next) return [{ standsFor: first?.path, text: stretch, status: 'loaded' }];
  const lastLine = /[^\n]*\n*$/y;
  lastLine.lastIndex = first.text.trimEnd().lastIndexOf('\n') + 1;
  const [ending, opening] = [lastLine.exec(first.text)?.[0], openingOf(next)];
  // The new file is the first, if the stretch opens as the next one does.
  if (stretch.startsWith(opening) && opening !== openingOf(first)) return share(stretch, others);
  const after = (mark: string): number =>
    stretch.includes(mark + JOINT) ? stretch.indexOf(mark + JOINT) + mark.length : -1;
  const end = [stretch.indexOf(JOINT + opening), ending ? after(ending) : -1, after('\n')].find(
    (index) => index > 0,
  );
  if (end === undefined) return share(stretch, [first]);
  return [
    ...share(stretch.slice(0, end), [first]),
    ...share(stretch.slice(end + JOINT.length), others),
  ];
}

function openingOf({ text, rest }: SentFile): string {
  return /^\s*.*/.exec(text + rest)?.[0] ?? '';
}
