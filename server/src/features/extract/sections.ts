// The sections of a Markdown file, and the edits that take one to another file with its links intact.
import { unescape } from 'node:querystring';
import { ownFilesOf, type Project } from '../../engine';
import * as paths from '../../files/paths';
import { fileOf, perFile, type Range, type SourceFile } from '../../files/source-file';
import type { TextEdit } from '../../model/cause';
import { applyEdits } from '../../model/edits';
import { escapedForLink, markdownOf, type Heading } from '../../syntax/markdown';
import { mentionsOf } from '../../syntax/mentions';
import { rebased } from '../unify/references';

export interface Section extends Range {
  readonly heading: Heading;
  /** The headings inside it. */
  readonly inner: readonly Heading[];
}

const DEFINITION = /^ {0,3}(\[[^\]\r\n]+\]):.*(?:\r?\n|$)/gm;

/** A heading over all the others is the file's title, and no section. */
export const sectionsOf = perFile((file): readonly Section[] => {
  const { headings } = markdownOf(file);
  return headings.flatMap((heading, index) => {
    const after = headings.slice(index + 1);
    const next = after.findIndex(({ level }) => level <= heading.level);
    const isTitle = index === 0 && next < 0 && heading.level === 1;
    const inner = next < 0 ? after : after.slice(0, next);
    const end = after[next]?.start ?? file.text.length;
    return isTitle ? [] : { heading, inner, start: heading.start, end };
  });
});

export function holds({ start, end }: Range, offset: number): boolean {
  return start <= offset && offset < end;
}

/** As GitHub makes it. */
function anchorOf({ title }: Heading): string {
  return title
    .toLowerCase()
    .replace(/[^\p{L}\p{N} _-]/gu, '')
    .replaceAll(' ', '-');
}

/** The section's text as it must read at `to`, and the edits that take it out and mend the links to it. */
export function cutOut(
  project: Project,
  file: SourceFile,
  section: Section,
  to: string,
): { text: string; edits: TextEdit[] } {
  const { path, text, eol } = file;
  const { start, end } = section;
  const anchors = new Set([section.heading, ...section.inner].map(anchorOf));
  const isMoved = (anchor: string): boolean => anchors.has(unescape(anchor).toLowerCase());
  const wayTo = (target: string, from: string): string =>
    escapedForLink(paths.relativePosix(paths.dirname(from), target));
  const inProse = (pattern: RegExp): RegExpExecArray[] =>
    [...text.matchAll(pattern)].filter(({ index }) => !markdownOf(file).codeAt(index));

  // A link within the file crosses to the other if just one of its ends moves.
  const crossing = inProse(/(?<=\]\(|\]: )#([^\s)]+)/g).filter(
    ({ index, 1: anchor = '' }) => holds(section, index) !== isMoved(anchor),
  );
  const leaving = crossing
    .filter(({ index }) => holds(section, index))
    .map(({ index }) => ({
      path,
      start: index - start,
      end: index - start,
      text: wayTo(path, path),
    }));
  const staying = crossing
    .filter(({ index }) => !holds(section, index))
    .map(({ index }) => ({ path, start: index, end: index, text: wayTo(to, path) }));
  const fromOthers = ownFilesOf(project)
    .flatMap((each) => project.files.tryRead(each) ?? [])
    .flatMap((other) =>
      mentionsOf(other, 'link').flatMap((link): TextEdit[] => {
        const anchor = /^#([^\s)>]+)/.exec(other.text.slice(link.end, link.end + 200))?.[1];
        const leadsHere = paths.resolve(paths.dirname(other.path), link.target) === path;
        const goesAlong = other.path === path && holds(section, link.start);
        if (!anchor || !leadsHere || goesAlong || !isMoved(anchor)) return [];
        return [{ ...other.at(link), text: wayTo(to, other.path) }];
      }),
    );

  // A definition is needed wherever its label is used.
  const [inside, outside] = [text.slice(start, end), text.slice(0, start) + text.slice(end)];
  const definitionsFor = (user: string, isInside: boolean): string =>
    inProse(DEFINITION)
      .filter(({ index }) => holds(section, index) === isInside)
      .filter(({ 1: label = '' }) => user.toLowerCase().includes(label.toLowerCase()))
      .map(([line]) => line.trimEnd() + eol)
      .join('');
  const own = [applyEdits(inside, leaving).trimEnd() + eol, definitionsFor(inside, false)];
  const moved = fileOf(path, own.filter(Boolean).join(eol));
  const kept = definitionsFor(outside, true);
  const isLast = end === text.length;
  const from =
    isLast && !kept ? Math.min(start, text.slice(0, start).trimEnd().length + eol.length) : start;
  return {
    text: rebased(project.files, moved, paths.dirname(to)),
    edits: [
      { path, start: from, end, text: kept && kept + (isLast ? '' : eol) },
      ...staying,
      ...fromOthers,
    ],
  };
}
