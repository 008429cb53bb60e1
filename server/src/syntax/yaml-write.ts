// New source text for one YAML value, so that a fix leaves the rest of the file alone.
import type { Scalar } from 'yaml';
import { yaml } from '../packages';
import type { Range, SourceFile } from '../files/source-file';
import type { ScalarNode, ScalarStyle } from './data';

const TYPES: Record<ScalarStyle, Scalar.Type> = {
  plain: 'PLAIN',
  single: 'QUOTE_SINGLE',
  double: 'QUOTE_DOUBLE',
  literal: 'BLOCK_LITERAL',
  folded: 'BLOCK_FOLDED',
};

/** Unquoted source in the quotes that need the fewest escapes. */
export function quoted(source: string): string {
  return /["\\]/.test(source) ? `'${source.replaceAll("'", "''")}'` : `"${source}"`;
}

/** Unquoted source of one line, up to where YAML starts a comment. */
export function withoutComment(source: string): string {
  const comment = source.search(/[ \t]#/);
  return (comment < 0 ? source : source.slice(0, comment)).trimEnd();
}

/** A short string as a value: quoted only where YAML would read it as something else. */
export function asValue(text: string): string {
  return yaml().stringify(text, { lineWidth: 0 }).trimEnd();
}

/** Gives a top-level field another value, in the style, indentation and line width that it has. */
export function rewriteScalar(
  file: SourceFile,
  node: ScalarNode,
  value: string,
): Range & { text: string } {
  const isBlock = node.style === 'literal' || node.style === 'folded';
  const start = isBlock ? file.text.indexOf('\n', node.start) + 1 : node.start;
  const lines = file.text.slice(file.lineAt(start).start, node.end).split(/\r?\n/);
  const indented = lines.find((line) => /^ +\S/.test(line));
  const scalar = new (yaml().Scalar)(value);
  scalar.type = TYPES[node.style];
  const written = new (yaml().Document)({ description: scalar }).toString({
    indent: indented?.search(/\S/) ?? 2,
    lineWidth: lines.length > 1 ? lines.reduce((most, line) => Math.max(most, line.length), 40) : 0,
    doubleQuotedMinMultiLineLength: Infinity,
  });
  const source = written.slice('description:'.length).trim();
  const keepsHeader = isBlock && /^[|>][+-]?\n/.test(source);
  const text = keepsHeader ? source.slice(source.indexOf('\n') + 1) : source;
  return {
    start: keepsHeader ? start : node.start,
    end: node.end,
    text: text.replaceAll('\n', file.eol),
  };
}
