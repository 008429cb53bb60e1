import { useEffect, useLayoutEffect, useRef } from 'preact/hooks';
import { NAME_PASSAGE, type Spot } from '../../../server/src/protocol';
import { post } from './host';
import { bringIntoView, elementOf, highlight, rangeAt } from './spots';
import { partAt, type State } from './state';

/** Marks where the editor's cursor is, and scrolls to the goal once it is on the page. */
export function useCursor({ shown, cursor, goal }: State): void {
  const reached = useRef<Spot | undefined>(undefined);

  useEffect(() => {
    if (goal && awaitsBody(shown, goal)) post({ type: 'body', key: goal.key, isOpen: true });
  }, [goal]);

  useLayoutEffect(() => {
    const text = cursor && partAt(shown, cursor)?.passages[cursor.passage]?.text;
    highlight('cursor-line', [cursor && text ? lineAround(cursor, text) : undefined]);
    highlight('cursor', [cursor && text ? characterAt(cursor, text) : undefined]);

    if (!goal || reached.current === goal || awaitsBody(shown, goal)) return;
    reached.current = goal;
    const range = rangeAt(
      elementOf(goal) ? goal : { ...goal, passage: NAME_PASSAGE, offset: 0 },
      1,
    );
    if (range) bringIntoView(range);
  });
}

/** A skill's body is fetched only once it is wanted. */
function awaitsBody(shown: State['shown'], spot: Spot): boolean {
  const part = partAt(shown, spot);
  return !!part?.hasBody && spot.passage >= part.passages.length;
}

function lineAround(spot: Spot, text: string): Range | undefined {
  const start = text.slice(0, spot.offset).lastIndexOf('\n') + 1;
  const end = text.indexOf('\n', spot.offset);
  return rangeAt({ ...spot, offset: start }, (end < 0 ? text.length : end) - start);
}

function characterAt(spot: Spot, text: string): Range | undefined {
  return rangeAt(spot, (text.codePointAt(spot.offset) ?? 0) > 0xffff ? 2 : 1);
}
