import { recordOf } from '../../engine';
import * as paths from '../../files/paths';
import type { Range } from '../../files/source-file';
import { distinctBy } from '../../lists';
import { partsOf } from '../../model/assembly';
import { Certainty, mentionsOf } from '../../syntax/mentions';
import { promptSourceOf, type Subject } from './subject';

export interface FileLink extends Range {
  readonly target: string;
}

export function linksOf(subject: Subject): FileLink[] {
  return [...entryLinks(subject), ...importLinks(subject), ...markdownLinks(subject)];
}

/** A glob that matches several files is no link: Go to Definition lists them. */
function entryLinks(subject: Subject): FileLink[] {
  const entries = promptSourceOf(subject)?.entries ?? [];
  return entries.flatMap(({ start, end, paths: [target, ...others] }) =>
    target !== undefined && others.length === 0 ? { start, end, target } : [],
  );
}

/** The files that a harness takes in because this one names them. */
function importLinks({ project, file }: Subject): FileLink[] {
  const assemblies = new Set(
    recordOf(project, file.path).fates.flatMap(({ assembly }) => assembly ?? []),
  );
  const links = [...assemblies].flatMap(partsOf).flatMap(({ kind, source, decidedBy }) => {
    const at = decidedBy?.at;
    if (kind !== 'file' || !source || at?.path !== file.path || source.path === file.path)
      return [];
    return { start: at.start, end: at.end, target: source.path };
  });
  return distinctBy(links, ({ start }) => String(start));
}

function markdownLinks({ project: { files }, file }: Subject): FileLink[] {
  const folder = paths.dirname(file.path);
  return mentionsOf(file, 'link').flatMap((link) => {
    const target = paths.resolve(folder, link.target);
    const isLink = files.isFile(target) && link.certainty > Certainty.none;
    return isLink ? { start: link.start, end: link.end, target } : [];
  });
}
