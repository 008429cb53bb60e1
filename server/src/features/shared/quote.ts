// What a report may quote of the model's input.
import { externalNote, isExternal, withholdingIn, type Project } from '../../engine';
import { query } from '../../files/query';
import type { Part } from '../../model/assembly';
import type { MappedText, Span } from '../../model/mapped-text';

function externalOriginOf(project: Project, { source, variable }: Span): string | undefined {
  return [source.path, variable?.declaration?.path].find(
    (path) => path && isExternal(project, path),
  );
}

/** The external file that the part itself is written in. */
function externalSourceOf(project: Project, { source }: Part): string | undefined {
  return source && isExternal(project, source.path) ? source.path : undefined;
}

/** An external file that gives the part some of its text. */
export function externalFileIn(project: Project, part: Part): string | undefined {
  const origins = part.text.spans.flatMap((span) => externalOriginOf(project, span) ?? []);
  return externalSourceOf(project, part) ?? origins[0];
}

/** An external file chooses its part's name too, so the part goes by its path. */
export function quotedName(project: Project, part: Part): string {
  const path = externalSourceOf(project, part);
  return path ? project.display(path) : part.name;
}

const withholdingOf = query(withholdingIn);

/** For text that does not say which file it came from. */
export function quotedWords({ workspace }: Project, words: string): string {
  const filter = withholdingOf(workspace)();
  return filter ? filter(words) : words;
}

/** The text, with an external file's name and size in place of what came from there. */
export function quotedText(project: Project, { text, spans }: MappedText): string {
  let quoted = '';
  let end = 0;
  let previous: string | undefined;
  for (const span of spans) {
    const external = externalOriginOf(project, span);
    const own = text.slice(span.start, span.end);
    if (!external || external !== previous) quoted += text.slice(end, span.start);
    if (!external) quoted += span.exact ? own : quotedWords(project, own);
    else if (external !== previous) quoted += `[${externalNote(project, external)}]`;
    [end, previous] = [span.end, external];
  }
  return quoted + text.slice(end);
}
