// Between places in the preview and places in the page.
import type { Spot } from '../../../server/src/protocol';

/** A part's name can be found like its text. */
export const NAME_PASSAGE = -1;

/** Where the text cursor of the page is, unless some text is selected. */
export function spotAtCaret(): Spot | undefined {
  const { isCollapsed, focusNode, focusOffset = 0 } = getSelection() ?? {};
  const passage = focusNode?.parentElement?.closest<HTMLElement>('.passage');
  if (!isCollapsed || !focusNode || !passage?.dataset.part) return undefined;
  const before = new Range();
  before.setStart(passage, 0);
  before.setEnd(focusNode, focusOffset);
  const { part, passage: index } = passage.dataset;
  return { key: part, passage: Number(index), offset: before.toString().length };
}

export function elementOf({ key, passage }: Omit<Spot, 'offset'>): Element | null {
  return document.querySelector(`[data-part="${CSS.escape(key)}"][data-passage="${passage}"]`);
}

/** The text in an element at each of these offsets, which are in order. */
export function rangesIn(element: Element, offsets: readonly number[], length: number): Range[] {
  const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  let node = walker.nextNode() as Text | null;
  let passed = 0;
  const pointAt = (offset: number): [Node, number] => {
    for (let next; node && offset >= passed + node.length && (next = walker.nextNode());) {
      passed += node.length;
      node = next as Text;
    }
    return node ? [node, Math.min(offset - passed, node.length)] : [element, 0];
  };
  return offsets.map((offset) => {
    const range = new Range();
    range.setStart(...pointAt(offset));
    range.setEnd(...pointAt(offset + length));
    return range;
  });
}

export function rangeAt(spot: Spot, length: number): Range | undefined {
  const element = elementOf(spot);
  return element ? rangesIn(element, [spot.offset], length)[0] : undefined;
}

/** Paints ranges without touching their nodes, which would lose the user's selection. */
export function highlight(name: string, ranges: readonly (Range | undefined)[]): void {
  CSS.highlights.set(name, new Highlight(...ranges.filter((range) => range !== undefined)));
}

/** Scrolls only if the range is out of sight. */
export function bringIntoView(range: Range): void {
  const own = range.getClientRects()[0];
  const box = own ?? range.startContainer.parentElement?.getBoundingClientRect();
  // The toolbar and a channel's heading stay at the top, over the text.
  const top = ['.toolbar', '.channel-head']
    .map((selector) => document.querySelector(selector)?.clientHeight ?? 0)
    .reduce((sum, height) => sum + height);
  if (!box || (box.top >= top && box.bottom <= innerHeight)) return;
  scrollBy({ top: box.top - top - (innerHeight - top) / 3 });
}
