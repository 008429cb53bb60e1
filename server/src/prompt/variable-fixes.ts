import type { Range, SourceFile } from '../files/source-file';
import { excerpt, t } from '../i18n';
import { inserting, replacing, type Fix, type TextEdit } from '../model/cause';
import { fieldOf, fieldsOf, type DataNode } from '../syntax/data';
import type { PromptDocument, VariableDeclaration } from '../syntax/prompt';

const INDENT = '  ';

/** Nothing where the frontmatter has a shape that no plain insertion suits. */
export function declareFixes(document: PromptDocument, name: string): Fix[] {
  const edit = declarationEdit(document, [name]);
  return edit ? [{ title: t('Declare `{0}`', excerpt(name)), safe: false, edits: [edit] }] : [];
}

export function declarationEdit(
  { file, header }: PromptDocument,
  names: readonly string[],
): TextEdit | undefined {
  const { frontmatter, root } = header;
  const insert = (at: number, text: string): TextEdit =>
    inserting(file, at, text.replaceAll('\n', file.eol));
  const lines = (indent: string): string => names.map((name) => `\n${indent}${name}:`).join('');
  if (!frontmatter) return insert(0, `---\nvariables:${lines(INDENT)}\n---\n`);
  const variables = fieldOf(root, 'variables');
  if (variables && isFlow(file, variables.value)) {
    const comma = fieldsOf(variables.value).length > 0 ? ', ' : '';
    return insert(
      variables.value.start + 1,
      names.map((name) => `${name}: null`).join(', ') + comma,
    );
  }
  if (root && isFlow(file, root)) return undefined;
  if (!variables) {
    const indent = indentOf(file, fieldsOf(root)[0]?.key);
    return insert(frontmatter.yaml.end, `${indent}variables:${lines(indent + INDENT)}\n`);
  }
  const { key, value } = variables;
  const [first] = fieldsOf(value);
  if (value.start < key.end || (!first && value.end > value.start)) return undefined;
  const indent = first ? indentOf(file, first.key) : indentOf(file, key) + INDENT;
  return insert(file.lineAt((first ? value : key).end).end, lines(indent));
}

export function removeFix(
  { file }: PromptDocument,
  { name, field, parent }: VariableDeclaration,
): Fix {
  const end = Math.max(field.key.end, field.value.end);
  let range = { start: file.lineAt(field.key.start).start, end: nextLineStart(file, end) };
  if (isFlow(file, parent.value)) {
    const siblings = fieldsOf(parent.value);
    const index = siblings.indexOf(field);
    const next = siblings[index + 1];
    const before = next ? undefined : siblings[index - 1];
    range = {
      start: before ? file.text.lastIndexOf(',', field.key.start) : field.key.start,
      end: next?.key.start ?? parent.value.end - 1,
    };
  }
  return replacing(t('Remove `{0}`', excerpt(name.name)), file.at(range), '');
}

function isFlow(file: SourceFile, node: DataNode): boolean {
  return node.kind === 'map' && file.text[node.start] === '{';
}

function indentOf(file: SourceFile, key: Range | undefined): string {
  return key ? ' '.repeat(file.positionAt(key.start).character) : '';
}

function nextLineStart(file: SourceFile, offset: number): number {
  return file.lineStarts[file.positionAt(offset).line + 1] ?? file.text.length;
}
