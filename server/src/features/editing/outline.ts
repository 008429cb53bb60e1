import { recordOf } from '../../engine';
import type { Range, SourceFile } from '../../files/source-file';
import { excerpt } from '../../i18n';
import type { PromptSource } from '../../prompt/sources';
import type { Field } from '../../syntax/data';
import { frontmatterOf } from '../../syntax/frontmatter';
import { bodyStartOf, markdownOf, parseMarkdown, type Heading } from '../../syntax/markdown';
import { skillDocument } from '../../syntax/skill';
import { promptSourceOf, type Subject } from './subject';

export interface OutlineItem {
  readonly kind: 'field' | 'variable' | 'scope' | 'section' | 'context' | 'heading';
  readonly name: string;
  readonly detail?: string;
  /** All that belongs to it, and where a click lands. */
  readonly range: Range;
  readonly selection: Range;
  readonly children: readonly OutlineItem[];
}

export function outlineOf(subject: Subject): OutlineItem[] {
  const { project, file } = subject;
  const source = promptSourceOf(subject);
  if (source) return [...declarationsOf(source), ...blocksOf(source)];
  const isSkill = recordOf(project, file.path).form === 'listed';
  const fields = isSkill ? skillDocument(file).fields : [];
  return [
    ...fields.map((field) => fieldItem('field', field)),
    ...nested(file, markdownOf(file).headings, file.text.length),
  ];
}

/** The frontmatter, and each item of the outline that has several lines. */
export function foldsOf(subject: Subject): Range[] {
  const { open, close } = frontmatterOf(subject.file) ?? {};
  const rangesOf = ({ range, children }: OutlineItem): Range[] => [
    range,
    ...children.flatMap(rangesOf),
  ];
  return [
    ...(open && close ? [{ start: open.start, end: close.end }] : []),
    ...outlineOf(subject).flatMap(rangesOf),
  ].filter(({ start, end }) => subject.file.lineAt(start).end < end);
}

function fieldItem(
  kind: OutlineItem['kind'],
  { name, key, value }: Field,
  children: OutlineItem[] = [],
): OutlineItem {
  const range = { start: key.start, end: Math.max(key.end, value.end) };
  const detail = value.kind === 'scalar' ? excerpt(value.typed) : undefined;
  // What a YAML alias brings in stands elsewhere.
  const inside = children.filter((child) => child.range.start >= key.start);
  return { kind, name, detail, range, selection: key, children: inside };
}

function declarationsOf({ header }: PromptSource): OutlineItem[] {
  const variablesIn = (scope: string | undefined): OutlineItem[] =>
    header.variables
      .filter((variable) => variable.scope === scope)
      .map(({ field }) => fieldItem('variable', field));
  return [
    ...variablesIn(undefined),
    ...header.scopes.map(({ field }) => fieldItem('scope', field, variablesIn(field.name))),
  ].sort((a, b) => a.range.start - b.range.start);
}

function blocksOf({ file, header, blocks, leadingName }: PromptSource): OutlineItem[] {
  const bodyStart = header.frontmatter?.bodyStart ?? 0;
  const { headings } =
    bodyStart === bodyStartOf(file) ? markdownOf(file) : parseMarkdown(file, bodyStart);
  let next = 0;
  return blocks.map(({ marker, text }) => {
    const first = next;
    while ((headings[next]?.start ?? Infinity) < text.end) next++;
    const own = headings.slice(first, next).filter(({ start }) => start >= text.start);
    const selection = marker ?? file.lineAt(text.start);
    const attributes = marker?.keys[0] && file.text.slice(marker.keys[0].start, marker.end);
    return {
      kind: marker?.kind ?? 'section',
      name: marker ? (marker.name?.name ?? marker.kind) : leadingName,
      detail: attributes && excerpt(attributes.replace(/-->$/, '').trimEnd()),
      range: { start: selection.start, end: Math.max(selection.end, text.end) },
      selection,
      children: nested(file, own, text.end),
    };
  });
}

/** Each heading with the deeper ones that follow it. */
function nested(file: SourceFile, headings: readonly Heading[], end: number): OutlineItem[] {
  const items: OutlineItem[] = [];
  for (let index = 0, heading; (heading = headings[index]);) {
    const first = ++index;
    while ((headings[index]?.level ?? 0) > heading.level) index++;
    const { start } = heading;
    const text = file.text.slice(start, headings[index]?.start ?? end).trimEnd();
    const range = { start, end: Math.max(heading.end, start + text.length) };
    const children = nested(file, headings.slice(first, index), range.end);
    items.push({
      kind: 'heading',
      name: excerpt(heading.title),
      range,
      selection: heading,
      children,
    });
  }
  return items;
}
