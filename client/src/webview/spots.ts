// Between places in the preview and places in the page.
import type { Match, Spot } from '../../../server/src/protocol';

/** Where in this passage the page's selection starts, or else the passage's start. */
export function spotIn(passage: HTMLElement): Spot {
  const selection = getSelection();
  const selected = selection?.rangeCount ? selection.getRangeAt(0) : undefined;
  const before = new Range();
  before.setStart(passage, 0);
  before.collapse(true);
  if (selected && passage.contains(selected.startContainer)) {
    before.setEnd(selected.startContainer, selected.startOffset);
  }
  const { part = '', passage: index } = passage.dataset;
  return { key: part, passage: Number(index), offset: before.toString().length };
}

export function elementOf({ key, passage }: Omit<Spot, 'offset'>): Element | null {
  return document.querySelector(`[data-part="${CSS.escape(key)}"][data-passage="${passage}"]`);
}

type Point = [node: Node, offset: number];

/** Gives the points in an element's text, for offsets that are asked for in order. */
function pointsIn(element: Element): (offset: number) => Point {
  const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  let node = walker.nextNode() as Text | null;
  let passed = 0;
  return (offset) => {
    for (let next; node && offset >= passed + node.length && (next = walker.nextNode());) {
      passed += node.length;
      node = next as Text;
    }
    return node ? [node, Math.min(offset - passed, node.length)] : [element, 0];
  };
}

/** Those of the matches, which are in order, that are on the page. */
export function rangesOf(matches: readonly Match[]): Range[] {
  const passages = new Map<string, ReturnType<typeof pointsIn> | null>();
  const pointAt = (spot: Spot): Point | undefined => {
    const id = `${spot.passage} ${spot.key}`;
    if (!passages.has(id)) {
      const element = elementOf(spot);
      passages.set(id, element && pointsIn(element));
    }
    return passages.get(id)?.(spot.offset);
  };
  return matches.flatMap((match) => {
    const [start, end] = [pointAt(match.start), pointAt(match.end)];
    if (!start || !end) return [];
    const range = new Range();
    range.setStart(...start);
    range.setEnd(...end);
    return range;
  });
}

export function rangeAt(start: Spot, length: number): Range | undefined {
  return rangesOf([{ start, end: { ...start, offset: start.offset + length } }])[0];
}

/** Paints ranges without touching their nodes, which would lose the user's selection. */
export function highlight(name: string, ranges: readonly (Range | undefined)[]): void {
  CSS.highlights.set(name, new Highlight(...ranges.filter((range) => range !== undefined)));
}

/** Scrolls only if the range is out of sight. */
export function bringIntoView(range: Range): void {
  const own = range.getClientRects()[0];
  const box = own ?? range.startContainer.parentElement?.getBoundingClientRect();
  // The headline stays at the top and the variables at the bottom, over the text.
  const top = document.querySelector('.top')?.getBoundingClientRect().bottom ?? 0;
  const bottom = innerHeight - (document.querySelector('.inputs[open]')?.clientHeight ?? 0);
  if (!box || (box.top >= top && box.bottom <= bottom)) return;
  scrollBy({ top: box.top - top - (bottom - top) / 3 });
}

/** Gives the focus to the first text of these parts, or else to the first of any. */
export function focusText(keys: readonly string[]): void {
  const all = [...document.querySelectorAll<HTMLElement>('.passage[tabindex]')];
  const passage = all.find(({ dataset }) => keys.includes(dataset.part ?? '')) ?? all[0];
  if (!passage) return;
  passage.focus({ preventScroll: true });
  const range = rangeAt(spotIn(passage), 1);
  if (range) bringIntoView(range);
}
