import { recordOf } from '../../engine';
import type { Range } from '../../files/source-file';
import { escapedForLink } from '../../syntax/markdown';
import { BRACKETS, VARIABLE_NAME, type PlaceholderStyle } from '../../syntax/prompt';
import { completeFrontmatter } from './complete-frontmatter';
import { completeMarker } from './complete-marker';
import { promptVariablesOf, suggestPaths, suggestVariable } from './complete-names';
import { suggestNames } from './names';
import { personaVariablesAt } from './persona';
import { helperOf, snippetsAt } from './settings';
import { isInFrontmatter, promptSourceOf, touches, type Cursor, type Subject } from './subject';
import type { Suggestion, Suggestions } from './suggestion';

/** How far from the cursor the line is looked at, so that a huge one costs nothing. */
const REACH = 512;

export function completionsAt(subject: Subject, offset: number): Suggestions | undefined {
  const { project, file } = subject;
  const line = file.lineAt(offset);
  const before = file.text.slice(Math.max(line.start, offset - REACH), offset);
  const after = file.text.slice(offset, Math.min(line.end, offset + REACH));
  const cursor = { project, file, offset, before, after };

  const form = recordOf(project, file.path).form;
  if (form === 'settings' || helperOf(subject)) {
    const variables = (): Suggestion[] => personaVariablesAt(subject, offset).map(suggestVariable);
    const found =
      inPlaceholder(cursor, 'mustache', variables) ?? completeFrontmatter(subject, offset);
    return found?.items.length ? found : (snippetsAt(subject, offset) ?? found);
  }
  if (isInFrontmatter(file, offset)) return completeFrontmatter(subject, offset);
  const source = promptSourceOf(subject);
  if (source) {
    // In a template, the name that is being typed declares itself.
    const variables = (): Suggestion[] =>
      promptVariablesOf(subject)
        .filter(({ declaration: at }) => at?.path !== file.path || !touches(at, offset))
        .map(suggestVariable);
    const found =
      inPlaceholder(cursor, source.header.style, variables) ??
      (source.isInCode(offset) ? undefined : completeMarker(cursor));
    if (found) return found;
  }
  if (form === 'template') return undefined;

  const imported = form === 'whole' && wordAt(cursor, /(?<!\S)@(\S*)$/, /\s|$/);
  if (imported) return suggestPaths(subject, imported, offset, (name) => !name.includes(' '));
  const link = wordAt(cursor, /\]\(([^\s():#]*)$/, /[\s()#]|$/);
  if (link) {
    const { range, items } = suggestPaths(subject, link, offset, () => true);
    const escaped = items.map((item) => ({ ...item, text: escapedForLink(item.label) }));
    return { range, items: escaped };
  }
  const name = wordAt(cursor, /(?<=^|[\s`])[/$]([a-z][a-z\d:-]*|)$/, /[^a-z\d:-]|$/);
  return name && { range: name, items: suggestNames(project, ({ kind }) => kind !== 'subagent') };
}

/** From what `start` captures before the cursor, to where `end` matches after it. */
function wordAt({ offset, before, after }: Cursor, start: RegExp, end: RegExp): Range | undefined {
  const typed = start.exec(before)?.[1];
  if (typed === undefined) return undefined;
  return { start: offset - typed.length, end: offset + after.search(end) };
}

function inPlaceholder(
  { offset, before, after }: Cursor,
  style: PlaceholderStyle,
  list: () => Suggestion[],
): Suggestions | undefined {
  const [open, close] = BRACKETS[style];
  const opening = before.lastIndexOf(open);
  const typed = before.slice(opening + open.length).trimStart();
  const name = new RegExp(`^(?:${VARIABLE_NAME})?`, 'u').exec(typed + after)?.[0] ?? '';
  if (opening < 0 || before[opening - 1] === '\\' || name.length < typed.length) return undefined;
  // `a << b` is no placeholder until a name is begun.
  if (!typed && !before.endsWith(open)) return undefined;
  const start = offset - typed.length;
  const isClosed = (typed + after).slice(name.length).trimStart().startsWith(close);
  // Markdown's editor closes each `<` as it is typed, so the brackets may be there in part.
  const missing = isClosed ? '' : close.slice(after.startsWith(close.charAt(0)) ? 1 : 0);
  return {
    range: { start, end: isClosed ? start + name.length : offset },
    items: list().map((item) => ({ ...item, text: item.label + missing })),
  };
}
