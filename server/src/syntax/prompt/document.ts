import { perFile, type Range, type SourceFile } from '../../files/source-file';
import { distinctBy } from '../../lists';
import { valueAt } from '../data';
import { bodyStartOf, markdownOf, parseMarkdown, type MarkdownDocument } from '../markdown';
import { isSkillFileName } from '../skill';
import type { Condition } from './conditions';
import { readHeader, type Header } from './header';
import { findMarkers, type Marker } from './markers';
import { findPlaceholders, type Placeholder } from './placeholders';
import type { Named, PromptFault } from './syntax';

/** A section or a context, as it stands in its file. */
export interface Block {
  /** Absent for the text before the first marker. */
  readonly marker?: Marker;
  /** Without the blank lines at either end. */
  readonly text: Range;
  readonly placeholders: readonly Placeholder[];
}

/** The facts of one prompt file, apart from those that it includes. */
export interface PromptDocument {
  readonly file: SourceFile;
  readonly header: Header;
  readonly blocks: readonly Block[];
  readonly faults: readonly PromptFault[];
  /** In a template, the first use of each name that it does not declare. It declares the name. */
  readonly implied: readonly Named[];
  isInCode(offset: number): boolean;
  /** Whether a use of an unknown name is plain text, and no fault. */
  isText(use: Range): boolean;
}

export const promptDocument = perFile((file) => readDocument(file, false));

/** A prompt file whose variables need no declaration. */
export const templateDocument = perFile((file) => readDocument(file, true));

function readDocument(file: SourceFile, isTemplate: boolean): PromptDocument {
  const { text } = file;
  const header = readHeader(file, isTemplate);
  const bodyStart = header.frontmatter?.bodyStart ?? 0;
  let markdown: MarkdownDocument | undefined;
  // Loading and running the Markdown parser is most of the cost, and many prompts have no code.
  const mayHoldCode = /`|~~~|\t| {4}/.test(text.slice(bodyStart));
  const isInCode = (offset: number): boolean => {
    if (!mayHoldCode) return false;
    markdown ??=
      bodyStart === bodyStartOf(file) ? markdownOf(file) : parseMarkdown(file, bodyStart);
    return markdown.codeAt(offset) !== undefined;
  };
  const faults = [...header.faults];
  const markers = findMarkers(file, bodyStart, isInCode, faults);
  const blocks = [undefined, ...markers].flatMap((marker, index): Block[] => {
    const next = markers[index];
    const start = marker ? file.lineAt(marker.start).end : bodyStart;
    const range = withoutBlankLines(file, { start, end: next?.start ?? text.length });
    if (!marker && range.start === range.end) return [];
    return [{ marker, text: range, placeholders: findPlaceholders(text, range, header.style) }];
  });
  const isText = (use: Range): boolean =>
    isInCode(use.start) || (isTemplate && isLookalike(text, use));
  const declared = new Set(header.variables.map(({ name }) => name.name));
  const names = (isTemplate ? variableUses({ file, header, blocks }) : [])
    .filter((use) => !declared.has(use.variable.name) && !isText(use))
    .map(({ variable }) => variable);
  const implied = distinctBy(names, ({ name }) => name);
  return { file, header, blocks, faults, implied, isInCode, isText };
}

/** `<<<DELIMITER>>>`, or a heredoc that appends: `<<EOF >> log`. */
function isLookalike(text: string, { start, end }: Range): boolean {
  const isTripled = text[start - 1] === '<' && text[end] === '>';
  return isTripled || /^<<[A-Z]+\s+>>$/.test(text.slice(start, end));
}

/** The conditions, and the placeholders that are not escaped, top to bottom. */
export function variableUses({
  file,
  header,
  blocks,
}: Pick<PromptDocument, 'file' | 'header' | 'blocks'>): (Placeholder | Condition)[] {
  // A skill's description reaches the model too.
  const description = isSkillFileName(file.path) && valueAt(header.root, 'description');
  return [
    ...(description ? findPlaceholders(file.text, description, header.style) : []),
    ...blocks.flatMap(({ marker, placeholders }) => [
      ...(marker?.conditions ?? []),
      ...placeholders,
    ]),
  ].filter((use) => 'keyword' in use || !use.isEscaped);
}

function withoutBlankLines(file: SourceFile, { start, end }: Range): Range {
  const stretch = file.text.slice(start, end);
  const filled = stretch.trimEnd().length;
  if (filled === 0) return { start, end: start };
  const blank = stretch.length - stretch.trimStart().length;
  return { start: file.lineAt(start + blank).start, end: file.lineAt(start + filled - 1).end };
}
