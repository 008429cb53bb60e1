// What shows that a plain file is a prompt, or may be a template.
import type { SourceFile } from '../../files/source-file';
import { fieldOf } from '../data';
import { hasLoneCarriageReturns } from '../frontmatter';
import { promptDocument, variableUses } from './document';
import { findMalformed } from './malformed';
import { MARKER_ATTRIBUTES, type Marker } from './markers';
import { prosePlaceholders, STEREOTYPE, type Placeholder } from './placeholders';

export function isPlainTextName(name: string): boolean {
  return /\.(?:md|markdown|txt)$/i.test(name);
}

/** Whether it has a section marker, or `variables` and a placeholder or an include to use them. */
export function declaresPrompt(file: SourceFile): boolean {
  if (!/<!--[ \t]*section|variables["']?[ \t]*:/.test(file.text)) return false;
  const document = promptDocument(file);
  const { header, blocks } = document;
  if (blocks.some(({ marker }) => marker && isMeantAsSection(file, marker))) return true;
  // Such line ends hide the frontmatter, which a prompt file is told.
  if (hasLoneCarriageReturns(file)) return file.text.includes('\rvariables:');
  if (!fieldOf(header.root, 'variables')) return false;
  const declared = new Set(header.variables.map(({ name }) => name.name));
  return (
    header.includes.length > 0 ||
    variableUses(document).some(
      ({ variable, start }) => declared.has(variable.name) || !document.isInCode(start),
    ) ||
    findMalformed(document, declared).length > 0
  );
}

/** `<!-- section: Getting started -->` is a comment. */
function isMeantAsSection({ text }: SourceFile, { kind, keys }: Marker): boolean {
  return (
    kind === 'section' &&
    keys.every(({ name, end }) => text[end] === '=' || MARKER_ATTRIBUTES.some((it) => it === name))
  );
}

/** The first `<<name>>` in prose that cannot be a shift, a heredoc or a stereotype. */
export function likelyPlaceholder(file: SourceFile): Placeholder | undefined {
  return prosePlaceholders(file).find(({ start, end, variable }) => {
    const isTight = variable.start === start + 2 && variable.end === end - 2;
    const isShift = /[\w)]/.test(file.text.charAt(start - 1)) && /\w/.test(file.text.charAt(end));
    return isTight && !isShift && !STEREOTYPE.test(variable.name);
  });
}
