import type { Project } from '../../engine';
import type { Location } from '../../files/source-file';
import { isEntry, type Part } from '../../model/assembly';
import type { LinkView, Place } from '../../protocol';

const TOP = { line: 0, character: 0 };

export function placeOf({ files }: Project, { path, start, end }: Location): Place {
  const file = files.tryRead(path);
  return { path, start: file?.positionAt(start) ?? TOP, end: file?.positionAt(end) ?? TOP };
}

/** Labelled with its path, and with its line unless that is the first. */
export function linkTo(project: Project, at: Location): LinkView {
  const place = placeOf(project, at);
  const { line } = place.start;
  return { label: project.display(at.path) + (line > 0 ? `:${line + 1}` : ''), place };
}

/** A test for "is this the file at `path`?", whichever links lead to either. */
export function isFile({ files }: Project, path: string): (at: { path: string }) => boolean {
  const identity = files.identity(path);
  return (at) => at.path === path || files.identity(at.path) === identity;
}

/** A test for "has this part any text of the file at `path`?". */
export function holding(project: Project, path: string): (part: Part) => boolean {
  const isIt = isFile(project, path);
  return (part) =>
    (!!part.source && isIt(part.source)) ||
    (!isEntry(part) && part.text.spans.some(({ source }) => isIt(source)));
}
