// From the preview to the source and back, to the character.
import { isCallable } from '../../engine';
import type { MappedText, Span } from '../../model/mapped-text';
import { isEntry, isSent, type Part } from '../../model/assembly';
import { lastAtOrBefore, type Location } from '../../files/source-file';
import type { Place, Position, Spot } from '../../protocol';
import { passagesOf } from './passages';
import { isFile, placeOf } from './places';
import type { Preview } from './preview';

/** Text that stands for other text gives all of that. The harness's own gives the part's source. */
export function sourceOf(preview: Preview, { key, passage, offset }: Spot): Place | undefined {
  const part = new Map(preview.parts()).get(key);
  if (!part) return undefined;
  const text = passagesOf(part, true)[passage]?.text;
  const at = (text && sourceIn(text, offset)) ?? part.source;
  return at && placeOf(preview.state.project, at);
}

function sourceIn({ spans }: MappedText, offset: number): Location | undefined {
  const span = spans[lastAtOrBefore(spans, offset, ({ start }) => start)];
  if (!span || offset > span.end) return undefined;
  if (!span.exact) return span.source;
  const start = span.source.start + offset - span.start;
  return { path: span.source.path, start, end: start };
}

export function spotOf(preview: Preview, path: string, position: Position): Spot | undefined {
  const { project } = preview.state;
  const offset = project.files.tryRead(path)?.offsetAt(position);
  if (offset === undefined) return undefined;
  const isIt = isFile(project, path);
  const isOwn = ({ source }: Part): boolean => !!source && isIt(source);
  // Text can stand twice, as a duplicate does. The copy that is sent matters more.
  const parts = preview.parts().sort(([, a], [, b]) => Number(isSent(b)) - Number(isSent(a)));
  const isInvoked = parts.some(([, part]) => part.kind === 'body' && isOwn(part));
  let atEnd: Spot | undefined;
  for (const [key, part] of parts) {
    if (isEntry(part) && !isOwn(part)) continue;
    for (const [passage, { text }] of passagesOf(part, isCallable(part) && !isInvoked).entries()) {
      for (const span of text.spans) {
        const { source } = span;
        if (offset < source.start || offset > source.end || !isIt(source)) continue;
        const spot = { key, passage, offset: offsetIn(span, offset) };
        if (offset < source.end) return spot;
        atEnd ??= spot;
      }
    }
  }
  if (atEnd) return atEnd;
  const marked = parts.find(
    ([, part]) =>
      isOwn(part) &&
      part.source &&
      (isEntry(part) ||
        part.kind === 'body' ||
        (part.source.start <= offset && offset <= part.source.end)),
  );
  return marked && { key: marked[0], passage: 0, offset: 0 };
}

function offsetIn({ start, end, source, exact }: Span, offset: number): number {
  if (exact) return start + offset - source.start;
  return offset < source.end ? start : end;
}
