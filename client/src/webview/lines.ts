import type { Mark, Passage } from '../../../server/src/protocol';

export interface Line {
  /** Made of its text, so that an edit elsewhere leaves its nodes, and a selection in them, alone. */
  readonly key: string;
  readonly text: string;
  /** Counted from the line's start. */
  readonly marks: readonly Mark[];
}

const NO_MARKS: readonly Mark[] = [];
const LINE = /[^\n]+(?:\n(?:\r?\n)*)?|\n+/g;

/** Each line with the empty ones after it. Joined, they are the passage. */
export function linesOf({ text, marks }: Pick<Passage, 'text' | 'marks'>): Line[] {
  const seen = new Map<string, number>();
  let next = 0;
  return Array.from(text.matchAll(LINE), ({ 0: line, index: start }) => {
    const own: Mark[] = [];
    const end = start + line.length;
    for (let mark; (mark = marks[next]) && mark.start < end; next++) {
      const from = Math.max(0, mark.start - start);
      own.push({ ...mark, start: from, end: Math.min(mark.end, end) - start });
      if (mark.end > end) break;
    }
    const repeats = seen.get(line) ?? 0;
    seen.set(line, repeats + 1);
    return { key: `${repeats} ${line}`, text: line, marks: own.length > 0 ? own : NO_MARKS };
  });
}
